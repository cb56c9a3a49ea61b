"""The one world of a running game: its clock, its outputs and its save."""

import json
import secrets
from datetime import datetime
from pathlib import Path

import townsfolk as tf
from django.conf import settings
from evennia.server.models import ServerConfig
from evennia.utils import gametime, logger

from .actions import FIRST_MADE_ITEM, Actions
from .register import Register, find
from .text import name_of, show, show_all

SAVE = "townsfolk_save"
"""Its key in `ServerConfig`. A global script would be deleted whenever its settings changed."""


class Town:
    """Loads the game's world, or begins one."""

    def __init__(self) -> None:
        pack = tf.Pack.load(
            getattr(settings, "TOWNSFOLK_PACK", Path(__file__).with_name("pack.toml"))
        )
        if save := ServerConfig.objects.conf(SAVE):
            self.world, kept = tf.World.load(pack, save), json.loads(tf.World.attachment_of(save))
        else:
            self.world = tf.World(pack, getattr(settings, "TOWNSFOLK_SEED", secrets.randbits(64)))
            kept = {"items": [], "next_item": FIRST_MADE_ITEM}
        self.world.set_language(getattr(settings, "TOWNSFOLK_LANGUAGE", None))
        changes = self.world.changes()
        for note in [*self.world.warnings(), *(changes.changed if changes else [])]:
            logger.log_warn(f"townsfolk: {note}")
        self.register = Register(self.world, dict(kept["items"]))
        self.actions = Actions(self.register, kept["next_item"])
        self.register.catch_up()

        # The town's hour is the game's. Downtime is skipped, up to the same hour of a day.
        clock = datetime.fromtimestamp(gametime.gametime(absolute=True))
        hour = clock.hour * tf.HOUR + clock.minute * tf.MINUTE + clock.second * tf.SECOND
        ahead = (hour - self.world.now()) % tf.DAY
        # Evennia's clock slips back a little when it restarts, which must not cost a day.
        slipped = bool(save) and ahead > tf.DAY - tf.HOUR
        self._offset = self.world.now() + ahead - slipped * tf.DAY - self._game_time()

    @staticmethod
    def _game_time() -> int:
        return int(gametime.gametime() * tf.SECOND)

    def save(self) -> None:
        """Writes the world to the database."""
        kept = {"items": list(self.register.items.items()), "next_item": self.actions.next_item}
        ServerConfig.objects.conf(SAVE, self.world.save(json.dumps(kept).encode()))

    def tick(self) -> None:
        """Brings the town up to the game's time."""
        now = max(self.world.now(), self._game_time() + self._offset)
        self.actions.carry_on(now)
        outputs = self.world.advance_to(now)
        self.actions.narrate()
        for output in outputs:
            try:
                self._handle(output)
            except Exception:
                logger.log_trace(f"townsfolk: could not handle {output}")

    def _handle(self, output: tf.Output) -> None:
        match output:
            case tf.Start():
                self.actions.begin(output)
            case tf.Cancel(ticket):
                self.actions.under_way.pop(ticket, None)
            # Evennia has shown what a player said freely.
            case tf.Say(text, line) if line.speech.kind != "conversation":
                self._say(text, line)
            case tf.QuestChange(_, quest) if (taker := find(quest.taker)) and taker.has_account:
                show(taker, self.journal_entry(quest), "quest")
                if quest.state == "offered":
                    show(taker, f"Answer with quest/accept {quest.id} or quest/decline {quest.id}.")

    def _say(self, text: str, line: tf.Line) -> None:
        speaker, listener = find(line.speaker), find(line.listener)
        if not speaker:
            return
        to = f" to {name_of(listener)}" if listener else ""
        said = f'{name_of(speaker)} says{to}, "{text}"'
        if line.private and listener:
            show(listener, said, "say")
        elif not line.private and speaker.location:
            show_all(speaker.location, said, "say")

    def journal_entry(self, quest: tf.Quest) -> str:
        """One line on a quest."""
        text, giver = self.world.quest_text(quest), self.world.name_of(quest.giver)
        steps = text.steps[quest.steps_done :]
        if quest.state == "accepted":
            note = f" Next: {steps[0]}." if steps else f" Tell {giver}: quest/report {quest.id}."
        else:
            note = f" ({text.ending})" if text.ending and quest.state != "completed" else ""
        return f"Quest {quest.id} from {giver}, {quest.state}: {text.task}.{note}"
