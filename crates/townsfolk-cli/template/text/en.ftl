# What is said, with other wordings, and how the event is told afterwards.
say-brag = I once carried a calf across the river, { $listener }. Under one arm.
    .alt1 = Feel that, { $listener }. Go on. Like oak.
event-brag = { who } bragged to { whom }
