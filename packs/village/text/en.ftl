event-flout = { who } stood on both legs at { $place }
say-scold = One leg, { $listener }! Show the river some respect.
    .alt1 = Both feet down, at the water's edge? Were you born in a barn?

item-wheat = a sheaf of wheat
    .plural = sheaves of wheat
item-herb = a bunch of herbs
    .plural = bunches of herbs
item-reed = a bundle of reeds
    .plural = bundles of reeds
item-loaf = a loaf
item-ale = a jug of ale
item-horseshoe = a horseshoe
item-basket = a basket
item-eel = a smoked eel
item-cheese = a cheese
