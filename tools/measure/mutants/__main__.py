"""List the mutants that the tests missed, and write the score for the verification appendix."""

import ast
import json
import re
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).parent
SCORE = HERE.parents[2] / "book" / "appendix" / "mutants.json"
# mutmut's codes for a run that passed, or that found no test or gave no result.
NOT_CAUGHT = (0, 5, 33, None)


def mutants(record: Path) -> Iterator[tuple[bool, str]]:
    """Each mutant of one file: whether it was caught, and its changed line."""
    source = record.with_suffix("").read_text("utf-8")
    lines = [line.strip() for line in source.splitlines()]
    bodies = {
        node.name: [
            re.sub(r"__mutmut_\w+", "", line) for line in lines[node.lineno - 1 : node.end_lineno]
        ]
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.FunctionDef)
    }
    for key, code in json.loads(record.read_text("utf-8"))["exit_code_by_key"].items():
        name = key.rpartition(".")[2]
        pairs = zip(bodies[re.sub(r"\d+$", "orig", name)], bodies[name], strict=False)
        changed = next((new for old, new in pairs if new != old), name)
        yield code not in NOT_CAUGHT, f"{record.parent.name}/{record.stem}: {changed}"


if __name__ == "__main__":
    harmless = set((HERE / "harmless.txt").read_text("utf-8").splitlines())
    records = sorted(Path("_build/mutants").rglob("*.meta"))
    found = [one for record in records for one in mutants(record)]
    alive = [line for caught, line in found if not caught]
    missed = [line for line in alive if line not in harmless]
    score = {
        "made": len(found),
        "caught": len(found) - len(alive),
        "harmless": len(alive) - len(missed),
    }
    print(*missed, score, sep="\n")
    SCORE.write_text(json.dumps(score, indent=1) + "\n", encoding="utf-8")
