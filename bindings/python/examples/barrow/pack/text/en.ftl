# These read as "I" and "you" to whoever tells or hears of them.
who = { $actor_is ->
    [speaker] I
    [listener] you
   *[other] { $actor }
}
whom = { $target_is ->
    [speaker] me
    [listener] you
   *[other] { $target }
}

event-rob = { who } robbed { whom } of { $amount } coins
event-desert = { who } ran and left { whom } to the wights
event-mend = { who } patched { whom } up
