"""What the state machine in test_machine.py plays, and what it checks the answers against."""

import pytest

pytest.register_assert_rewrite("tests.machine.moves")
