"""Makes the NPCs of an Evennia MUD townsfolk.

Add `townsfolk_evennia.server` to `AT_SERVER_STARTSTOP_MODULE`, `objects.Townsfolk` to the bases of
`ObjectParent`, and `commands.TownsfolkCmdSet` to the characters' command set.
"""
