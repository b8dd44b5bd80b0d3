import csv

import pytest

from agnostic_helpers.command.errors import CourseError
from agnostic_teach.homework.folder import Enrolled, Result
from agnostic_teach.homework.intake.file_names import origin
from agnostic_teach.homework.lms.owners import find_owners
from agnostic_teach.homework.lms.roster import read_roster
from agnostic_teach.homework.spreadsheets import table_bytes


def pair_up(results, roster):
    owners = find_owners(results, roster)
    return {key: roster.index(each.people[0]) for key, each in owners.items() if each.people}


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
        "LastName,FirstName,ID,Section\n    Points Possible,,,\n"
        "Un,Étudiant,1,A\nTwo,Student,2,A\nStudent,Test,9,A",
        "Identificador,Nome,E-mail,Nota,Máxima\nParticipante 1,Étudiant Un,a@example.org,,5\n"
        "Participante 2,Student Two,b@example.org,,5\n",
        "Étudiant Un\nStudent Two\nTotal: 2 students\n",
        "name,id\nÉtudiant Un,1\nStudent Two,2\nTotal,2\nClass average,\n",
        "id,first name,last name\n1,Étudiant,Un\n2,Student,Two\nTOTAL,,\n",
        "OrgDefinedId,Last Name,First Name,End-of-Line Indicator\n#1,Un,Étudiant,#\n#2,Two,Student,#\n",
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
        ("First Name,Last Name,SID\nOther,One,B1\nÉtudiant,Un,B2\n", "B2", ""),
        ("ID,Vollständiger Name\nTeilnehmer/in1,Other\nTeilnehmer/in17,Étudiant Un\n", "Teilnehmerin", "17"),
        ("Identifiant,Nom complet\nParticipant1,Other\nParticipant17,Étudiant Un\n", "Étudiant Un", "17"),
        ("Номер,Имя,а,б,в\nУчастник1,Другой,,,\nУчастник17,Студент Один,,,\n", "Студент Один", "17"),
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


MOODLE = "Identifier,Full name,Group\nParticipant 4,Student One,Team A\nParticipant 17,Student Two,Team B\n"
MOODLE += "Participant 5,Student Three,Team A\n"
CANVAS = "name,canvas_user_id,group_name\nStudent One,401,Team A\nStudent Two,417,Team B\n"
CANVAS += "Student Three,405,Team A\n"


@pytest.mark.parametrize(
    ("roster", "file", "places", "is_doubted"),
    [
        (MOODLE, "Team A_17_assignsubmission_file/a.ipynb", [0, 2], False),
        (MOODLE, "Student Two_17_assignsubmission_file/a.ipynb", [1], False),
        (MOODLE, "Participant_17_assignsubmission_file/a.ipynb", [1], False),
        (MOODLE, "Student One_17_assignsubmission_file/a.ipynb", [], True),
        (MOODLE.replace("Group", "Room"), "Team A_17_assignsubmission_file/a.ipynb", [], True),
        ("Identifier,Group\nParticipant 17,Team B\n", "Team A_17_assignsubmission_file/a.ipynb", [], True),
        (CANVAS, "teama_405_77310_a.ipynb", [0, 2], False),
        (CANVAS, "teama_417_77310_a.ipynb", [], True),
        (CANVAS, "onestudent_417_77310_a.ipynb", [], True),
        (CANVAS.replace("group_name", "room"), "teama_405_77310_a.ipynb", [2], True),
    ],
)
def test_an_id_never_overrides_a_name_unseen(read, roster, file, places, is_doubted):
    people = read(roster)
    owners = find_owners({"key": Result(*origin(file).student, file=file)}, people)["key"]
    assert (list(map(people.index, owners.people)), bool(owners.doubt)) == (places, is_doubted)


@pytest.mark.parametrize("delimiter", ",;\t")
def test_no_separator_makes_a_formula(delimiter):
    written = table_bytes([["a", "@SUM(1);=2+2.ipynb", 'b\t"+1', "c,=1\n-2"]]).decode("utf-8-sig")
    fields = [field for row in csv.reader(written.splitlines(True), delimiter=delimiter) for field in row]
    assert not [field for field in fields if field.lstrip('"').startswith(tuple("=+-@"))]


@pytest.mark.parametrize("name", ["√m", "≤", "Åsa ≤", "1/ε²", "ก้อง"])
def test_symbols_in_utf_8_are_not_taken_for_cp1252(read, name):
    assert read(f"student,note\r\n{name},\r\n")[0].name == name


def test_formulas_stay_text():
    written = table_bytes([["=1+1", "+1", "-x", "@x", "\t=x", "a=b", 2.5]]).decode("utf-8-sig")
    assert written == "'=1+1,'+1,'-x,'@x,'\t'=x,a=b,2.5\r\n"


@pytest.mark.parametrize(
    ("roster", "file", "is_doubted"),
    [
        ("Li An,17", "Julian Lin_17_assignsubmission_file/a.ipynb", True),
        ("Al,417", "walkeralice_417_77310_a.ipynb", True),
        ("Ann Lee,417", "leeanna_417_77310_a.ipynb", True),
        ("Ann Lee,17\nMary Ann Lee,18", "Mary Ann Lee_17_assignsubmission_file/a.ipynb", True),
        ("Ann Lee,17", "Ann Marie Lee_17_assignsubmission_file/a.ipynb", False),
        ("Ann Marie Lee,417", "leeann_417_77310_a.ipynb", False),
    ],
)
def test_names_agree_by_whole_words(read, roster, file, is_doubted):
    owners = find_owners({"key": Result(*origin(file).student, file=file)}, read(f"name,id\n{roster}"))["key"]
    assert bool(owners.doubt) == is_doubted


@pytest.mark.parametrize(
    ("encoding", "is_warned"), [("cp1250", True), ("utf-8-sig", False), ("utf-16", False)]
)
def test_file_that_is_not_unicode_says_what_was_assumed(read, capsys, encoding, is_warned):
    read("name\nŁukasz Student\n".encode(encoding))
    printed = capsys.readouterr().out
    assert all(text in printed for text in ("Western European", "£ukasz", "CSV UTF-8")) == is_warned
