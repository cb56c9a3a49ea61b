say-station = { $target }, take station as { $word }.
say-station-self = We take station as { $word }.
say-signal = { $target }, { $word ->
    [fire] engage { $other }.
    [repair] send carpenters to { $other }.
   *[other] stand off.
}
event-hung-back = { $actor } hung back from the line
