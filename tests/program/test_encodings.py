import pytest
from program import SUBMISSIONS, grade

RIGHT_PYTHON = (SUBMISSIONS / "right/solution.py").read_text()


# The bytes of 체크 happen to be valid UTF-8, and 똠 ends in an ASCII letter.
@pytest.mark.parametrize("name", ["체크", "횟수", "똠"])
@pytest.mark.parametrize("encoding", ["cp949", "utf-8", "utf-16"])
def test_a_korean_name_is_one_name_on_every_line(tmp_path, first_boards, name, encoding):
    source = f"{name} = 0\n{name} += 1  # 연쇄\nassert {name} == len('■')\n{RIGHT_PYTHON}"
    path = tmp_path / "a.py"
    path.write_bytes(f"# coding: {encoding}\n{source}".encode(encoding))
    assert grade(path, *first_boards(5))["a.py"]["verdict"] == "AC"
