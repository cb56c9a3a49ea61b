### French text for the standard pack, model-translated. Past participles agree with a preceding
### object, and with the subject after "être". Places are named with "près de" or a colon, since a
### place's name brings its own article.

## People.

subject = { $actor_is ->
    [speaker] je
    [listener] tu
    [nobody] quelqu’un
   *[other] { $actor }
}
subject-has = { $actor_is ->
    [speaker] j’ai
    [listener] tu as
    [nobody] quelqu’un a
   *[other] { $actor } a
}
has = { $actor_is ->
    [speaker] ai
    [listener] as
   *[other] a
}
# The subject, any object pronoun, and the auxiliary.
has-done = { $target_is ->
    [speaker] { subject } m’{ has }
    [listener] { subject } t’{ has }
   *[other] { subject-has }
}
target-e = { $target_gender ->
    [female] e
   *[other] {""}
}
actor-e = { $actor_gender ->
    [female] e
   *[other] {""}
}
speaker-e = { $speaker_gender ->
    [female] e
   *[other] {""}
}
# What follows a participle: its agreement with "me" or "te", or else the direct object.
object = { $target_is ->
    [speaker] { target-e }
    [listener] { target-e }
    [nobody] {" "}quelqu’un
   *[other] {" "}{ $target }
}
to-object = { $target_is ->
    [other] {" "}à { $target }
   *[none] {""}
}
target-stressed = { $target_is ->
    [speaker] moi
    [listener] toi
    [nobody] quelqu’un
   *[other] { $target }
}
coins = { $reward ->
    [one] { $reward ->
        [1] une pièce
       *[other] { $reward } pièce
    }
   *[other] { $reward } pièces
}
sum = { $amount ->
    [1] une pièce
    [one] { $amount } pièce
   *[other] { $amount } pièces
}

## Events.

event-kill = { has-done } tué{ object }
event-find-body = { subject-has } trouvé le corps de { $target } ({ $place })
event-attempt-murder = { subject-has } voulu { $target_is ->
    [speaker] me tuer
    [listener] te tuer
   *[other] tuer { $target }
}
event-attack = { has-done } attaqué{ object }
event-arrest = { has-done } arrêté{ object }
event-free = { has-done } libéré{ object }
event-steal = { has-done } volé { $item ->
    [none] quelque chose
   *[other] { $item }
}{ to-object }
event-seize = { has-done } arraché { $item }{ to-object }
event-destroy = { subject-has } détruit { $item }
event-miss = { subject-has } cherché en vain { $item } ({ $place })
event-mislay = { subject-has } oublié { $item } ({ $place })
event-possess = { subject-has } été vu{ actor-e } avec { $item }, qui est à { target-stressed }
event-fence = { subject-has } vendu { $item }, qui est à { target-stressed }
event-heal = { has-done } soigné{ object }
event-give = { has-done } donné { $item }{ to-object }
event-snoop = { has-done } épié{ object }
event-train = { has-done } entraîné{ object }
event-let-down = { has-done } déçu{ object }
event-mislead = { has-done } raconté{ to-object } une histoire fausse{ $tale ->
    [none] {""}
   *[other] {" "}(« { $tale } »)
}
event-lie = { subject-has } inventé un mensonge{ $tale ->
    [none] {""}
   *[other] {" "}(« { $tale } »)
}
event-insult = { has-done } insulté{ object }
event-reproach = { has-done } fait des reproches{ to-object }
event-apologise = { has-done } demandé pardon{ to-object }
event-refuse-help = { has-done } abandonné{ object } sous les coups
event-refuse-sale = { has-done } refusé une vente{ to-object }
event-damaged = { has-done } { $amount ->
    [0] manqué
   *[other] frappé
}{ object }
event-release = la peine de { $actor } est purgée
event-gather = { subject-has } ramassé { $item }
event-craft = { subject-has } fabriqué { $item }
event-stand-guard = { subject-has } veillé sur { target-stressed }
event-paid = { has-done } versé { $amount ->
    [one] { $amount } pièce
   *[other] { $amount } pièces
}{ to-object }
event-buy = { has-done } acheté { $item }{ to-object }

## Talk.

say-greet = Bonjour, { $listener }.
    .alt1 = Salut, { $listener }.
    .alt2 = { $listener }. Ça va ?
    .alt3 = Beau temps, { $listener }.
say-greet-warm = { $listener } ! Je suis content{ speaker-e } de te voir.
    .alt1 = Te voilà, { $listener } !
    .alt2 = { $listener_gender ->
        [female] Ma chère
       *[other] Mon cher
    } { $listener }, comment vas-tu ?
say-greet-cold = Ah. C’est toi.
    .alt1 = Que veux-tu, { $listener } ?
    .alt2 = Je n’ai rien à te dire.
say-greet-afraid = B-bonjour, { $listener }. Je m’en allais.
    .alt1 = Je ne veux pas d’ennuis, { $listener }.
say-greet-curt = Hmpf.
    .alt1 = C’est bien nécessaire ?
    .alt2 = Un bon jour, vraiment ?
say-gossip = D’après { $source }, { $tale }.
    .alt1 = Tu es au courant ? { $tale }. C’est { $source } qui me l’a dit.
    .alt2 = À en croire { $source }, { $tale }.
say-gossip-seen = { $tale }. Je l’ai vu moi-même.
    .alt1 = Je l’ai vu de mes yeux : { $tale }.
    .alt2 = J’étais là quand { $tale }.
say-gossip-mine = Il faut que tu le saches : { $tale }.
    .alt1 = { $tale }, tu sais.
say-gossip-eager = Je ne t’ai rien dit, mais { $tale } ! C’est { $source } qui le raconte.
    .alt1 = Attends d’entendre ça ! { $source } le jure : { $tale } !
say-acknowledge = Pas possible.
    .alt1 = Ça alors.
    .alt2 = Tu me l’apprends.
say-acknowledge-known = On me l’a dit.
    .alt1 = Ce n’est pas nouveau.
    .alt2 = Oui, je sais.
say-acknowledge-doubted = J’en doute un peu.
    .alt1 = C’est toi qui le dis.
say-acknowledge-mine = C’était donc ça !
    .alt1 = Je ne l’oublierai pas.
say-conversation = …
say-emote = …
say-answer-emote = De même, { $listener }.
    .alt1 = Oui ? Je peux t’aider ?
say-answer-emote-warm = Ha ! Tu me remontes toujours le moral, { $listener }.
    .alt1 = À toi aussi, mon ami{ target-e }.
say-answer-emote-cold = Épargne-moi ça.
    .alt1 = Va faire ça ailleurs.
say-enquire = Que sais-tu sur { $item ->
    [none] { $other }
   *[other] { $item }
} ?
say-ask-source = Qui t’a dit ça ?
say-name-source = { $other_is ->
    [nobody] Personne n’a eu à me le dire. J’y étais.
   *[other] C’est { $other } qui me l’a dit.
}
say-shrug = Je ne saurais te dire.
    .alt1 = Je n’en sais rien.
say-shrug-work = Je n’ai besoin de rien pour l’instant.
say-rebuff = Je ne te parle pas. { $tale ->
    [none] J’ai oublié pourquoi, mais je ne t’aime pas
   *[other] { $tale }
}.
say-opine = { $other } ? Je n’en pense pas grand-chose.
say-opine-like = { $tie ->
    [none] { $other } est quelqu’un de bien.
   *[other] { $other } est { $tie }, et je ne veux pas qu’on en dise du mal.
}
say-opine-dislike = Je n’aime guère { $other }.{ $tale ->
    [none] {""}
   *[other] {" "}{ $tale }.
}
say-opine-hate = Je ne supporte pas { $other }. { $tale }.
say-opine-hate-forgotten = Je ne supporte pas { $other }. Je ne sais même plus pourquoi.
say-opine-dead = { $other } est { $other_gender ->
    [female] morte
   *[other] mort
}.
say-deny = On raconte ceci : { $tale }. C’est faux !
    .alt1 = « { $tale } » ? Qui dit cela ment.
say-reproach = { $tale }. Tu n’as pas honte ?
    .alt1 = Ne crois pas que je l’ignore : { $tale }.
    .alt2 = { $tale }, et j’attends tes explications.
say-apologise = Je suis désolé{ speaker-e }, { $listener }. J’ai eu tort.
    .alt1 = Pardonne-moi. Je n’étais pas moi-même.
say-scoff = Et alors ?
    .alt1 = Prouve-le.
    .alt2 = Je le referais.
say-insult = Tu es la verrue de ce village, { $listener }.
    .alt1 = J’ai décollé mieux que toi de ma botte, { $listener }.
    .alt2 = Ta famille te reconnaît encore, { $listener } ?
say-call-for-help = À l’aide ! { $other } s’en prend à moi !
    .alt1 = Arrêtez { $other } !
say-refuse-help = Ne compte pas sur moi, { $listener }. { $tale ->
    [none] Je ne t’ai jamais aimé{ target-e }
   *[other] { $tale }
}.

## Trade.

say-ask-to-buy = { $item ->
    [none] Qu’as-tu à vendre ?
   *[other] Combien pour { $item } ?
}
say-offer-sale = Je te laisse { $item } pour { $amount ->
    [1] une pièce
   *[other] { sum }
}.
say-sold-out = Je n’ai rien de tel à vendre.
say-refuse-sale = Je ne te vendrai rien. { $tale }.
    .alt1 = Porte ton argent ailleurs. { $tale }.
say-refuse-sale-forgotten = Je ne te vendrai rien. Je ne t’aime pas, et ça suffit.

## Quests.

say-ask = Pourrais-tu { $task } ? { $reason }. Je paierai { coins }.
    .alt1 = { $reason }. Veux-tu { $task } ? Je peux payer { coins }.
say-ask-friend = { $listener }, j’ai besoin de toi. { $reason }. Pourrais-tu { $task } ? Il y a { coins } pour toi.
    .alt1 = Je n’oserais pas, { $listener }, mais { $reason }. Veux-tu { $task } ?
say-ask-dark = { $reason }. Tu vas { $task }. Je paierai { coins }.
    .alt1 = Approche. { $reason }, et je donne { coins } à qui voudra { $task }.
say-accept = Je m’en charge.
    .alt1 = Compte sur moi.
    .alt2 = Volontiers.
say-accept-dark = C’est comme si c’était fait.
    .alt1 = Nous n’en avons jamais parlé.
say-refuse = Non. { $reason }.
    .alt1 = Je refuse. { $reason }.
say-report = C’est fait{ $tale ->
    [none] , comme tu l’as demandé
   *[other] . { $tale }
}.
say-thank = Merci, { $listener }. Je ne l’oublierai pas.
    .alt1 = Je savais que je pouvais compter sur toi.
say-disbelieve = Tu devais { $task }, et je ne crois pas que ce soit fait.
say-abandon = Je ne peux pas { $task }, finalement. { $reason }.
say-call-off = Tu ne dois plus { $task }. { $reason }.
say-command = { $listener }, écoute-moi. { $reason }. Tu dois { $task }.
say-vow = J’entends, et j’obéis.
say-falter = Demande-moi tout, sauf cela. { $reason }.
say-testify = C’est fait, selon ta volonté.
say-bless = Cela me plaît.
say-pray = Entends-moi : { $tale }.

quest-kill = tuer { $target }
quest-assassinate = tuer { $target } sans témoin
quest-thrash = donner une correction à { $target }
quest-capture = arrêter { $target }
quest-rescue = sortir { $target } du cachot
quest-protect = { $target_is ->
    [speaker] me protéger
   *[other] protéger { $target }
} contre { $other }
quest-escort = { $target_is ->
    [speaker] m’accompagner
   *[other] accompagner { $target }
} vers { $place }
quest-fetch = aller chercher { $item } ({ $place })
quest-recover = reprendre { $item } à { $target }
quest-steal = dérober { $item } à { $target }
quest-deliver = porter { $item } à { $target }
quest-gather = ramasser { $amount ->
    [one] { $word }
   *[other] { $amount } { $words }
} ({ $place })
quest-make = fabriquer { $word }
quest-find-out = découvrir qui a { $item ->
    [none] tué { $target }
   *[other] pris { $item }
}
quest-spy = surveiller { $target }
quest-teach = { $target_is ->
    [speaker] m’apprendre à me battre
   *[other] apprendre à { $target } à se battre
}

step-kill-slay = tuer { $target }
step-assassinate-slay-unseen = tuer { $target } quand personne d’autre n’est là
step-thrash-beat = attaquer { $target }
step-capture-arrest = arrêter { $target }
step-rescue-free = libérer { $target }
step-protect-stand-guard = veiller sur { $target }
step-escort-arrive = rejoindre { $place } avec { $target }
step-fetch-find = prendre { $item } ({ $place })
step-bring-item = donner { $item } à { $giver }
step-recover-take-back = arracher { $item } à { $target }
step-steal-lift = voler { $item } à { $target }
step-deliver-hand-over = donner { $item } à { $target }
step-gather-pick = ramasser des { $words } ({ $place })
step-gather-bring = tout donner à { $giver }
step-make-stock = réunir le nécessaire
step-make-craft = fabriquer { $word }
step-make-bring = { $word_gender ->
    [female] la
   *[other] le
} donner à { $giver }
step-find-out-ask-around = se renseigner
step-find-out-tell = le dire à { $giver }
step-spy-watch = épier { $target }
step-teach-lesson = entraîner { $target }

because-of-cause = { $tale }{ $tie ->
    [none] {""}
   *[other] , { $tie }
}
because-hatred = je hais { $target }, sans plus savoir pourquoi
because-habit = { $tale }, et ce n’est pas la première fois
because-held = { $tale }, et je ne supporte pas de { $target_gender ->
    [female] la
   *[other] le
} savoir là-dedans
because-afraid = { $tale }, et j’ai peur
because-lonely-road = je n’ose pas y aller seul{ target-e }
because-spite = { $tale ->
    [none] { $target } ne mérite pas un tel objet
   *[other] { $tale }, et je veux ma revanche
}
because-sympathy = { $tale }, et ce serait un réconfort
because-stock = je vais en manquer
because-need = je n’en ai plus
because-of-parent = je dois { $task } pour { $source }
because-mistrust = { $tale ->
    [none] { $target } ne m’inspire pas confiance
   *[other] { $tale }, et je veux savoir la suite
}
because-never-again = { $tale }, et cela n’arrivera plus

refuse-fond = j’estime trop { $target }
refuse-no-killer = je ne suis pas { $speaker_gender ->
    [female] une meurtrière
   *[other] un meurtrier
}
refuse-no-violence = je réprouve la violence
refuse-no-thief = je ne suis pas { $speaker_gender ->
    [female] une voleuse
   *[other] un voleur
}
refuse-no-spy = je ne regarde pas par les serrures
refuse-enough-blood = assez de sang a coulé
refuse-no-quarrel = je n’ai rien contre { $target }
refuse-dislike = je ne te dois rien
refuse-doubt = je n’y crois pas
refuse-punished = c’est déjà réglé
refuse-deserved = { $target } est bien à sa place au cachot
refuse-afraid = je n’en ai pas le courage
refuse-avoids = { $target } et moi ne nous parlons plus
refuse-no-time = j’ai mon propre travail

reason-done = c’est fait
reason-asked = j’ai mes raisons
reason-too-late = le temps a manqué
reason-unanswered = aucune réponse n’est venue
reason-taker-dead = { $taker } est { $taker_gender ->
    [female] morte
   *[other] mort
}
reason-giver-dead = { $giver } est { $giver_gender ->
    [female] morte
   *[other] mort
}
reason-gone = il y fallait quelqu’un qui est parti pour toujours
reason-vetoed = cela ne devait pas être
reason-abandoned = c’était trop demander
reason-beaten = quelqu’un d’autre l’a fait avant
reason-not-needed = ce n’est plus la peine
reason-busy = j’ai déjà trop à faire
reason-circular = c’est justement ce que j’ai demandé
reason-own-victim = tu me demandes de me faire ça à moi-même
reason-cannot-leave = je ne peux pas quitter mon poste
reason-unwilling = j’aime mieux pas
reason-passed-on = { $source } me l’a demandé, et je n’en suis pas capable
reason-already-dead = { $target } est déjà mort{ target-e }
reason-already-free = { $target } est déjà sorti{ target-e }
reason-seen = il y a eu des témoins
reason-false-tale = l’histoire était fausse
reason-not-there = l’objet n’y était plus ({ $place })
reason-not-on-them = { $target } ne l’avait pas
reason-got-it-back = l’objet était déjà rendu
reason-destroyed = l’objet a été détruit
reason-found-out = la vérité s’est sue autrement

item-salve = un pot d’onguent
    .plural = pots d’onguent
