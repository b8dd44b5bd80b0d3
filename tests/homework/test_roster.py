import pytest

from agnostic_helpers.course.errors import CourseError
from agnostic_helpers.course.homework.assignment import Enrolled, Result
from agnostic_helpers.course.homework.roster import pair_up, read_roster
from agnostic_helpers.course.homework.tables import table_bytes


@pytest.fixture
def read(tmp_path):
    def run(content):
        (tmp_path / "roster.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_roster(tmp_path / "roster.csv")

    return run


@pytest.mark.parametrize(
    "content",
    [
        "Étudiant Un\nStudent Two",
        "student\rÉtudiant Un\rStudent Two\r",
        "\ufeffName,Group\r\nÉtudiant Un,A\r\n,\r\n Student  Two ,B\r\n",
        "sep=;\nGroup;Full Name\nA;Étudiant Un\nB;Student Two\n".encode("cp1252"),
        "First name\tSurname\nÉtudiant\tUn\nStudent\tTwo\n".encode("utf-16"),
        "Name,Surname\nÉtudiant,Un\nStudent,Two\n",
        "Class list,\n,\nSTUDENT_NAME,ID\nÉtudiant Un,1\nStudent Two,2\nStudent Two,2\n",
        'Student,ID,Section\n    Points Possible,,\nÉtudiant Un,1,A\nStudent Two,2,A\n"Student, Test",9,A\n',
    ],
)
def test_rosters_as_spreadsheets_save_them(read, content):
    assert [person.name for person in read(content)] == ["Étudiant Un", "Student Two"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "lists nobody"),
        ("name\n", "lists nobody"),
        (b"PK\3\4\0", "not a CSV"),
        ("a;b\nc;d\n", "no heading"),
    ],
)
def test_unclear_roster_is_refused(read, content, message):
    with pytest.raises(CourseError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("roster", "name", "lms_id"),
    [
        ('Student,ID\nOther,1\n"Un, Étudiant",4021\n', "nickname", "4021"),
        ("Identifier,Full name\nParticipant 1,Other\nParticipant 5150,Étudiant Un\n", "Participant", "5150"),
        ("name\nOther\nÉtudiant Un\n", "unétudiant", "4021"),
        ("name\nOther\nUn, Étudiant\n", "etudiant_un", ""),
        ("name,email\nOther,o@example.org\nÉtudiant Un,eu1@example.org\n", "EU1", ""),
        ("id\n1\n7.0\n", "007", ""),
        ("name\nEtudiant Un\nÉtudiant Un\n", "étudiant un", ""),
    ],
)
def test_submission_finds_its_row(read, roster, name, lms_id):
    assert pair_up({"key": Result(name, lms_id)}, read(roster)) == {"key": 1}


def test_namesakes_are_told_apart_by_id_or_not_at_all():
    roster = [Enrolled("Student One", ["1"], []), Enrolled("Student One", ["2"], [])]
    assert pair_up({"key": Result("Student One")}, roster) == {}
    assert pair_up({"key": Result("Student One", "2")}, roster) == {"key": 1}


def test_formulas_stay_text():
    written = table_bytes([["=1+1", "+1", "-x", "@x", "\t=x", "a=b", 2.5]]).decode("utf-8-sig")
    assert written == "'=1+1,'+1,'-x,'@x,'\t=x,a=b,2.5\r\n"
