import os
import sys
import tempfile
from pathlib import Path

import batches
import classroom
import evaluating
import fuzzing
import grading
import python_module
from measuring import ROOT

SECTIONS = {
    "speed": evaluating.speed,
    "answers": evaluating.stated_answers,
    "data": evaluating.data_files,
    "pipe": evaluating.round_trips,
    "variant": evaluating.fast_variants,
    "memory": evaluating.memory,
    "chains": evaluating.chains,
    "python": python_module.speed,
    "grade": grading.speed,
    "source": grading.from_source,
    "suites": grading.memory,
    "hang": grading.hanging,
    "class": grading.scaling,
    "repair": grading.repairs,
    "ci": batches.action,
    "marks": batches.marking,
    "students": batches.whole_class,
    "serve": classroom.whole_class,
    "audit": batches.auditing,
    "fuzz": fuzzing.speed,
    "prove": fuzzing.proofs,
    "equal": fuzzing.equal_sources,
    "planted": fuzzing.planted_faults,
}


def main() -> None:
    names = sys.argv[1:] or list(SECTIONS)
    if not set(names) <= set(SECTIONS):
        sys.exit(f"The sections are {', '.join(SECTIONS)}.")
    for name in names:
        with tempfile.TemporaryDirectory(dir=ROOT / "build") as work:
            os.environ["XDG_CACHE_HOME"] = work
            SECTIONS[name](Path(work))
        print()


if __name__ == "__main__":
    main()
