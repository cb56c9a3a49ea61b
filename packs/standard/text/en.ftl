### English text for the standard pack. An attribute that starts with `alt` is another wording.

## People, as the speaker would name them.

who = { $actor_is ->
    [speaker] I
    [listener] you
    [nobody] someone
   *[other] { $actor }
}
whom = { $target_is ->
    [speaker] me
    [listener] you
    [nobody] someone
   *[other] { $target }
}
target-subject = { $target_is ->
    [speaker] I
    [listener] you
   *[other] { $target }
}
whose = { $target_is ->
    [speaker] my
    [listener] your
    [nobody] someone's
   *[other] { $target }'s
}
target-them = { $target_gender ->
    [male] him
    [female] her
   *[other] them
}
other-object = { $other_is ->
    [speaker] me
    [listener] you
   *[other] { $other }
}
giver-object = { $giver_is ->
    [speaker] me
    [listener] you
   *[other] { $giver }
}

## What another setting is likeliest to call by other names.

coins = { $reward ->
    [one] a coin
   *[other] { $reward } coins
}
price = { $amount ->
    [one] a coin
   *[other] { $amount } coins
}
jail = the lock-up
fact-coins = Coins
fact-health = Health
fact-captive = Under arrest.

## Events. Each is a clause, so that it fits into gossip, a reason or a chronicle.

event-kill = { who } killed { whom }
event-find-body = { who } found { whose } body at { $place }
event-attempt-murder = { who } tried to kill { whom }
event-attack = { who } attacked { whom }
event-arrest = { who } arrested { whom }
event-free = { who } broke { whom } out of { jail }
event-steal = { $item ->
    [none] { who } stole from { whom }
   *[other] { $target_is ->
        [nobody] { who } stole { $item }
       *[other] { who } stole { $item } from { whom }
    }
}
event-seize = { who } took { $item } off { whom } by force
event-destroy = { who } destroyed { $item }
event-miss = { who } found { $item } gone from { $place }
event-mislay = { who } left { $item } at { $place }
event-possess = { who } turned out to have { $item }
event-fence = { who } sold { $item }, stolen from { whom }
event-heal = { who } bound up { whose } wounds
event-give = { who } gave { whom } { $item }
event-snoop = { who } spied on { whom }
event-train = { who } taught { whom } to fight
event-let-down = { who } let { whom } down
event-mislead = { $tale ->
    [none] { who } told { whom } a tale that proved false
   *[other] { who } told { whom } that { $tale }, and it proved false
}
event-lie = { $tale ->
    [none] { who } made up a lie
   *[other] { who } made up the story that { $tale }
}
event-insult = { who } insulted { whom }
event-reproach = { who } had words with { whom }
event-apologise = { who } apologised to { whom }
event-refuse-help = { who } stood by while { target-subject } took a beating
event-refuse-sale = { who } refused to serve { whom }
event-damaged = { $amount ->
    [0] { who } swung at { whom } and missed
   *[other] { who } hit { whom }
}
event-release = { who } walked free
event-gather = { who } gathered { $item }
event-craft = { who } made { $item }
event-stand-guard = { who } stood guard over { whom }
event-paid = { who } paid { whom } { price }
event-buy = { who } bought { $item } from { whom }

## Talk.

say-greet = Good day, { $listener }.
    .alt1 = Hello, { $listener }.
    .alt2 = { $listener }. Keeping well?
    .alt3 = Fine weather, { $listener }.
say-greet-warm = { $listener }! It's good to see you.
    .alt1 = There you are, { $listener }!
    .alt2 = { $listener }, my dear. How goes it?
say-greet-cold = Oh. It's you.
    .alt1 = What do you want, { $listener }?
    .alt2 = I've nothing to say to you.
say-greet-afraid = G-good day, { $listener }. I was just leaving.
    .alt1 = I want no trouble, { $listener }.
say-greet-curt = Hmph.
    .alt1 = Must you?
    .alt2 = Is it? Is it a good day?
say-gossip = { $source } says that { $tale }.
    .alt1 = Have you heard? { $tale }. I had it from { $source }.
    .alt2 = According to { $source }, { $tale }.
say-gossip-seen = { $tale }. I saw it myself.
    .alt1 = With my own eyes I saw it: { $tale }.
    .alt2 = I was there when { $tale }.
say-gossip-mine = You should know that { $tale }.
    .alt1 = { $tale }, you know.
say-gossip-eager = Now, you didn't hear this from me, but { $tale }! { $source } told me.
    .alt1 = Oh, wait until I tell you! { $source } swears that { $tale }!
say-acknowledge = You don't say.
    .alt1 = Well, I never.
    .alt2 = That's news to me.
say-acknowledge-known = So I'd heard.
    .alt1 = That's old news.
    .alt2 = Yes, I know.
say-acknowledge-doubted = I'll take that with a pinch of salt.
    .alt1 = So you say.
say-acknowledge-mine = So that's who it was!
    .alt1 = I shan't forget that.
say-conversation = …
say-emote = …
say-answer-emote = And to you, { $listener }.
    .alt1 = Yes? Can I help you?
say-answer-emote-warm = Ha! You always cheer me up, { $listener }.
    .alt1 = And the same to you, friend.
say-answer-emote-cold = Save it.
    .alt1 = Do that somewhere else.
say-enquire = { $item ->
    [none] What do you know about { other-object }?
   *[other] What do you know about { $item }?
}
say-ask-source = Who told you that?
say-name-source = { $other_is ->
    [nobody] Nobody had to tell me. I was there.
   *[other] I had it from { $other }.
}
say-shrug = I couldn't tell you.
    .alt1 = I know nothing about that.
say-shrug-work = I've nothing that needs doing just now.
say-rebuff = { $tale ->
    [none] I won't talk to you. I forget why, but I don't like you.
   *[other] I won't talk to you. { $tale }.
}
say-opine = { $other }? I've no strong feelings.
say-opine-like = { $tie ->
    [none] { $other } is a good sort.
   *[other] { $other } is my { $tie }, and I'll hear nothing against { $other_gender ->
        [male] him
        [female] her
       *[other] them
    }.
}
say-opine-dislike = { $tale ->
    [none] I don't care for { $other }.
   *[other] I don't care for { $other }. { $tale }.
}
say-opine-hate = I can't stand { $other }. { $tale }.
say-opine-hate-forgotten = I can't stand { $other }. I hardly remember how it started.
say-opine-dead = { $other } is dead.
say-deny = They say that { $tale }. It's not true!
    .alt1 = Whoever says that { $tale } is lying.
say-reproach = { $tale }. Have you no shame?
    .alt1 = Don't think I don't know: { $tale }.
    .alt2 = { $tale }, and I want to hear what you have to say for yourself.
say-apologise = I'm sorry, { $listener }. It was wrong of me.
    .alt1 = Forgive me. I wasn't myself.
say-scoff = And what of it?
    .alt1 = Prove it.
    .alt2 = I'd do it again.
say-insult = You're a boil on this place, { $listener }.
    .alt1 = I've scraped better than you off my boot, { $listener }.
    .alt2 = Does your family still admit to you, { $listener }?
say-call-for-help = Help! { $other } is on me!
    .alt1 = Somebody stop { $other }!
say-refuse-help = { $tale ->
    [none] Don't look at me, { $listener }. I never liked you.
   *[other] Don't look at me, { $listener }. { $tale }.
}

## Trade.

say-ask-to-buy = { $item ->
    [none] What have you for sale?
   *[other] How much for { $item }?
}
say-offer-sale = You can have { $item } for { price }.
say-sold-out = I've nothing like that to sell.
say-refuse-sale = I'll not sell to you. { $tale }.
    .alt1 = Take your money elsewhere. { $tale }.
say-refuse-sale-forgotten = I'll not sell to you. I don't like you, and that's reason enough.

## Quests.

say-ask = Would you { $task }? { $reason }. I'll pay { coins }.
    .alt1 = { $reason }. Will you { $task }? I can pay { coins }.
say-ask-friend = { $listener }, I need a friend. { $reason }. Would you { $task }?
    .alt1 = I wouldn't ask, { $listener }, but { $reason }. Will you { $task }?
say-ask-dark = { $reason }. I want you to { $task }. I'll pay { coins }.
    .alt1 = Come closer. { $reason }, and I'll give { coins } if you { $task }.
say-accept = I'll do it.
    .alt1 = Leave it to me.
    .alt2 = Gladly.
say-accept-dark = Consider it done.
    .alt1 = We never spoke of this.
say-refuse = No. { $reason }.
    .alt1 = I won't. { $reason }.
say-report = { $tale ->
    [none] It's done, as you asked.
   *[other] It's done. { $tale }.
}
say-thank = Thank you, { $listener }. I won't forget it.
    .alt1 = I knew I could count on you.
say-disbelieve = You were to { $task }, and I don't believe you have.
say-abandon = I can't { $task } after all. { $reason }.
say-call-off = You needn't { $task } now. { $reason }.
say-command = { $listener }, hear me. { $reason }. You shall { $task }.
say-vow = I hear, and I will.
say-falter = Ask anything but that. { $reason }.
say-testify = It is done, as you bade me.
say-bless = I am well pleased.
say-pray = Hear me: { $tale }.

quest-kill = kill { whom }
quest-assassinate = kill { whom } with nobody watching
quest-thrash = give { whom } a thrashing
quest-capture = arrest { whom }
quest-rescue = get { whom } out of { jail }
quest-protect = guard { whom } against { other-object }
quest-escort = walk { whom } to { $place }
quest-fetch = fetch { $item } from { $place }
quest-recover = get { $item } back from { whom }
quest-steal = lift { $item } from { whom } unnoticed
quest-deliver = take { $item } to { whom }
quest-gather = gather { $amount ->
    [one] { $word }
   *[other] { $amount } { $words }
} at { $place }
quest-make = make { $word }
quest-find-out = { $item ->
    [none] find out who killed { whom }
   *[other] find out who took { $item }
}
quest-spy = keep an eye on { whom }
quest-teach = teach { whom } to fight

step-kill-slay = kill { $target }
step-assassinate-slay-unseen = kill { $target } when nobody else is there
step-thrash-beat = attack { $target }
step-capture-arrest = arrest { $target }
step-rescue-free = free { $target } from { jail }
step-protect-stand-guard = watch over { $target }
step-escort-arrive = be at { $place } with { $target }
step-fetch-find = take { $item } at { $place }
step-bring-item = give { $item } to { $giver }
step-recover-take-back = seize { $item } from { $target }
step-steal-lift = steal { $item } from { $target }
step-deliver-hand-over = give { $item } to { $target }
step-gather-pick = gather { $words } at { $place }
step-gather-bring = give them to { $giver }
step-make-stock = get the materials
step-make-craft = make { $word }
step-make-bring = give it to { $giver }
step-find-out-ask-around = ask around
step-find-out-tell = tell { $giver }
step-spy-watch = snoop on { $target }
step-teach-lesson = train { $target }

because-of-cause = { $tie ->
    [none] { $tale }
   *[other] { $tale }, my own { $tie }
}
because-hatred = I hate { whom }, though I no longer know how it began
because-habit = { $tale }, and not for the first time
because-held = { $tale }, and I can't bear to think of { target-them } in there
because-afraid = { $tale }, and I'm frightened
because-lonely-road = I daren't go there alone
because-spite = { $tale ->
    [none] { target-subject } can't be allowed to keep such a thing
   *[other] { $tale }, and I mean to be even
}
because-sympathy = { $tale }, and it may be some comfort
because-stock = I've nearly run out
because-need = I've none left
because-of-parent = I promised { $source } that I'd { $task }
because-mistrust = { $tale ->
    [none] I don't trust { whom }
   *[other] { $tale }, and I want to know what comes next
}
because-never-again = { $tale }, and it won't happen twice

refuse-fond = I think too well of { whom }
refuse-no-killer = I'm no murderer
refuse-no-violence = I don't hold with violence
refuse-no-thief = I'm no thief
refuse-no-spy = I don't peer through keyholes
refuse-enough-blood = there has been enough killing
refuse-no-quarrel = I've no quarrel with { whom }
refuse-dislike = I owe you no favours
refuse-doubt = I don't believe it happened
refuse-punished = that's been seen to already
refuse-deserved = { jail } is the right place for { whom }
refuse-afraid = I haven't the nerve
refuse-avoids = { target-subject } and I don't speak
refuse-no-time = I have my own work to do

reason-done = it was done
reason-asked = I have my reasons
reason-too-late = time ran out
reason-unanswered = no answer came
reason-taker-dead = { $taker } is dead
reason-giver-dead = { $giver } is dead
reason-gone = someone it needed has gone for good
reason-vetoed = it was not to be
reason-abandoned = it was too much to ask
reason-beaten = someone else got there first
reason-not-needed = there is no more need
reason-busy = I've too much on already
reason-circular = that's the very thing I asked for
reason-own-victim = you're asking me to do that to myself
reason-cannot-leave = I can't leave my post
reason-unwilling = I'd rather not
reason-passed-on = { $source } asked it of me, and I'm not up to it
reason-already-dead = { $target } is dead already
reason-already-free = { $target } is out already
reason-seen = it was seen
reason-false-tale = the story behind it was false
reason-not-there = it was no longer at { $place }
reason-not-on-them = { $target } did not have it
reason-got-it-back = it had already come back to { giver-object }
reason-destroyed = it has been destroyed
reason-found-out = the truth came out another way

item-salve = a pot of salve
    .plural = pots of salve
