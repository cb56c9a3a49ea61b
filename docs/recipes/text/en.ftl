say-warn-of-dragon = Keep off the north road, { $listener }. It hunts at dusk.

quest-ring-bell = ring the chapel bell
because-ring-bell-lame = I cannot manage the stairs
step-ring-bell-ring = pull the rope in the chapel
