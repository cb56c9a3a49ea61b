# Model-translated.
say-warn-of-dragon = Évitez la route du nord, { $listener }. Il chasse au crépuscule.

quest-ring-bell = sonner la cloche de la chapelle
because-ring-bell-lame = je ne peux plus monter l’escalier
step-ring-bell-ring = tirer la corde dans la chapelle
