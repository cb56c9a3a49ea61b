## The standard lines that would not suit a station.

coins = { $reward ->
    [one] a credit
   *[other] { $reward } credits
}
price = { $amount ->
    [one] a credit
   *[other] { $amount } credits
}
jail = the brig
fact-coins = Credits
say-greet = Good shift, { $listener }.
    .alt1 = { $listener }. Still breathing?
    .alt2 = Hello, { $listener }.
say-insult = You're a waste of good air, { $listener }.
    .alt1 = I've scraped better than you out of the filters, { $listener }.

## What `look` and `inventory` show.

fact-breached = The hull is open to space, and the air is going.
fact-braced = A patch is braced over the hole.
fact-wear = Wear on the plating, out of 100
fact-overrun = Drones are loose here.
fact-air-price = Air, in credits a day
fact-picketed = The union has a picket here.
fact-rogue = Its lamps are red.
fact-security = In security.
fact-damage-control = In damage control.
fact-union = In the union.

## Where the chronicle says that things happen, when "at" will not do.

at-concourse = on the concourse
at-bunks = on the bunk deck
at-galley = in the galley
at-cabins = in the officers' cabins
at-control = in the control room
at-brig = in the brig
at-clinic = in the clinic
at-spine = in the spine
at-refinery = in the refinery
at-workshop = in the workshop
at-drone-bay = in the drone bay

## The hull.

event-breach = the hull gave way in { $place }
event-suffocate = { target-subject } suffocated in { $place }, behind plating that { $actor_is ->
    [speaker] I
    [listener] you
   *[other] { $actor }
} would not pay to replace
event-seal = { who } sealed the breach in { $place }
event-revive = { who } got { whom } breathing again
event-overhaul = { who } overhauled the plating in { $place }
event-treat = { who } stood { whom } a drink
quest-overhaul = overhaul the plating in { $place }
step-overhaul-replate = go to { $place } and overhaul it
because-overhaul-creaking = I can hear it creak
refuse-on-strike = we're on strike
refuse-no-welder = I'm no welder

## The squads.

say-post = { $listener }, you're { $word }.
say-post-self = I'll be { $word }.
say-take-charge = I have the squad.
say-order = { $listener }, fire on { $other }!
    .alt1 = { $listener }! Take { $other }!
say-order-patch = { $listener }, see to { other-object }!
say-order-cover = { $listener }, get down!
event-hang-back = { who } hid, and left the fighting to the rest of security
event-flare = a solar flare scrambled the drones
event-rampage = the drones ran amok in { $place }
event-maul = { who } cut at { whom }
event-zap = { who } fired on { whom }
event-patch = { who } patched { whom } up
event-clear = { who } led the squad that stopped the drones in { $place }

## The price of air.

event-price-rise = { who } raised the price of air, to { price } a day
event-call-strike = { who } called a strike
event-scab = { who } crossed the picket line
event-concede = { who } gave in to the strike, and put the price of air back down
event-strike-broken = { who } broke the strike
say-chant = No air, no ice!
    .alt1 = We dig it, we melt it, we breathe it free!
quest-break-strike = put { whom } in the brig
step-break-strike-arrest = arrest { $target }
because-break-strike-losses = { $tale }, and the ice is not moving
refuse-same-air = I pay for my air too
reason-strike-over = the strike was over

## The law.

event-sabotage = { who } tampered with the drones
event-unmask = the logs in { $place } showed that { who } had set the drones loose
event-read-logs = { who } read the drones' logs
event-deal = { who } sold { whom } stims
event-caught-carrying = { target-subject } found stims on { $actor_is ->
    [speaker] me
    [listener] you
   *[other] { $actor }
}
event-frisk = { who } searched { whom }
quest-sabotage = set the drones loose on the refinery
step-sabotage-reprogram = reprogram the drones in the drone bay
because-sabotage-spite = { $tale }, and I want the company to pay
quest-trace = read the drones' logs
step-trace-read-logs = go to the drone bay and read_logs
because-trace-suspicion = I doubt that those drones woke by themselves
quest-score = get { giver-object } some stims from { $other }
step-score-buy = buy_stims from { $other }
step-score-bring = give the stims to { $giver }
because-score-craving = I can't face another shift without them
refuse-locked = I couldn't get past the lock
refuse-owed = I owe { whom } my life
refuse-no-wrecker = we all have to live here
refuse-lying-low = it's too soon after the last time
refuse-no-mule = I won't carry that stuff
