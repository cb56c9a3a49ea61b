## Requests and answers

say-request = { $word ->
    [summon] Summon allies.
    [buff] Make ready with whatever magic you have.
    [hold] Hold!
   *[engage] Attack!
}
word-enhance-self = enhance-self
word-enhance-other = enhance-other
word-enhance-many = enhance-many
word-protect-self = protect-self
word-protect-other = protect-other
word-protect-many = protect-many
say-will-cast = { $word ->
    [summon] I can summon a creature, and will.
    [familiar] I have a familiar, so I shall call it.
    [song] I'll give us a song.
    [aura] Stand near me, and take heart.
    [enhance-self] I'll put strength in my own arm.
    [enhance-other] I can lend one of you strength.
    [enhance-many] I'll bless us all.
    [protect-self] I'll ward myself.
    [protect-other] I can ward one of you.
   *[other] I'll ward us all.
}
say-cannot-cast = { $word ->
    [summon] I have no way to summon anything.
   *[buff] I have no such magic.
}
say-will-hold = Holding.

## Roles

word-main-tank = lead the attack
word-main-healer = be the main healer
word-melee = join the attack
word-cover = cover the attackers
say-assign = { $target }, you're to { $word }.
say-assign-self = I'm to { $word }.

## Orders

word-heal-many = heal-many
say-take-command = I lead now. Listen to me!
say-order = { $target }, { $word ->
    [strike] go for { $other }!
    [shoot] shoot { $other }!
    [bolt] put a spell into { $other }!
    [blast] blast { $other }!
    [burst] call it down on { $other }!
    [bind] bind { $other }!
    [heal] heal { $other_is ->
        [listener] yourself
        [speaker] me
       *[other] { $other }
    }!
    [heal-many] heal us all!
    [quaff] drink a potion!
    [turn] turn them!
    [summon] call us some help!
    [song] sing!
    [withdraw] get back!
    [hold] hold your ground!
    [enhance-self] gather your strength!
   *[other] give us your blessing!
}

## Trust

event-pulled-weight = { $actor } did a fair share of the fighting
event-held-back = { $actor } held back while the others fought

## The narrator

tell-round = Round { $amount }
tell-says = { $actor }: "{ $words }"
tell-runs = { $actor } runs toward { $target }.
tell-withdraws = { $actor } backs away.
tell-steps-out = { $actor } makes for safe ground.
tell-waits = { $actor } waits.
tell-loses-turn = { $actor } cannot move.
tell-seizes = { $target } leaves { $actor } an opening.
tell-misses = { $actor } misses { $target }.
tell-strikes = { $actor } hits { $target } for { $amount }{ tell-manner }.
tell-shoots = { $actor } shoots { $target } for { $amount }{ tell-manner }.
tell-manner = { $word ->
    [critical] , a critical hit
    [sneak] , a sneak attack
   *[plain] {""}
}
tell-casts = { $actor } uses { $word }.
tell-suffers = { $actor } takes { $amount }.
tell-saves = { $actor } escapes the worst, and takes { $amount }.
tell-resists = { $actor } shakes it off.
tell-held = { $actor } is held fast.
tell-drinks = { $actor } drinks a potion.
tell-healed = { $actor } regains { $amount }.
tell-appears = { $actor } appears.
tell-burns = { $actor } takes { $amount } from the ground.
tell-roused = { $actor } joins the fight.
tell-dies = { $actor } falls.
tell-vanishes = { $actor } vanishes.
