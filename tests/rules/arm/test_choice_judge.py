"""What is left out under a choice has always been shown under an earlier one."""

from hypothesis import given, note

from rules.arm.choice_judge import ChoiceJudge
from rules.arm.deployment.library import Library
from rules.arm.deployment.scenario import Scenario
from rules.arm.engine import Engine
from rules.arm.stage import Stage
from rules.core.language import Options
from rules.core.source import MemorySource
from tests.properties import chances, seeded
from tests.rules.arm.support import MAIN, texts
from tests.rules.generated import networks


@seeded(60)
@given(chances)
def test_it_finds_what_all_the_rules_find_on_every_choice(chance):
    files = networks.deployment(chance)
    note(files)
    library, engine = Library(MemorySource(texts(files)), None), Engine(MAIN, Options())
    stage, judge = Stage(library, engine, library.template(MAIN)), ChoiceJudge(engine)
    shown = set()
    for switch in chance.sample(networks.SWITCHES, len(networks.SWITCHES)):
        rehearsal = stage.play(Scenario(choice=(switch, True)))
        shown.update(judge.hits(rehearsal))
        assert engine.on_rehearsal(rehearsal, engine.correctness).keys() - shown == set()
        stage.strike()
    assert not engine.crashes
