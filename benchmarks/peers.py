"""Install the peers, and time them beside us in one run, with each process's peak memory.

Needs Debian or Ubuntu with a JDK. The peers go into `.peers/`. Name tables, or sizes of the planted table,
to run only those: ``python -m benchmarks.peers vote 10000``.
"""

import json
import subprocess
import sys
import tempfile
import venv
from itertools import product
from pathlib import Path

from benchmarks import tables
from benchmarks.entrants import ENTRANTS, coded, load
from benchmarks.timing import duration, print_head, print_row, run_alone

PEERS = Path(__file__).parents[1] / ".peers"
PACKAGES = {
    "scikit-rough": ["scikit-rough==0.1.3", "scikit-learn==1.6.1"],
    "wittgenstein": ["wittgenstein", "scikit-learn", "pandas"],
}
WEKA = PEERS / "weka" / "usr" / "share" / "java" / "weka.jar"
WEKA_LEARNERS = ("JRip", "PART")
TABLES = ("vote", "car", "kr-vs-kp", "mushroom", "nursery", "10000", "100000", "1000000")
LIMIT = 90.0
COMPARISONS = (  # The title, the job, our entrant, the peers whose fastest it is compared with.
    ("One greedy reduct", "fit", "greedy_reduct", ("scikit-rough",)),
    ("Fitting compact rules", "fit", "compact", ("JRip", "PART", "wittgenstein")),
    ("Fitting compact rules, beside a decision tree", "fit", "compact", ("tree",)),
    ("The coverage model, checked", "fit", "checked", ("PART",)),
    ("The coverage model, as published", "fit", "published", ("PART",)),
    ("Predicting every row", "predict", "compact", ("JRip", "PART", "wittgenstein")),
)


def install():
    for name, packages in PACKAGES.items():
        if not (PEERS / name / "installed").exists():
            venv.create(PEERS / name, clear=True, with_pip=True)
            subprocess.run([PEERS / name / "bin" / "pip", "install", "--quiet", *packages], check=True)
            (PEERS / name / "installed").touch()
    if not WEKA.exists():
        subprocess.run(["apt-get", "download", "-qq", "weka"], cwd=PEERS, check=True)
        subprocess.run(["dpkg", "--extract", next(PEERS.glob("weka_*.deb")), PEERS / "weka"], check=True)
    entrant = Path(__file__).with_name("WekaEntrant.java")
    subprocess.run(["javac", "-cp", WEKA, "-d", PEERS, entrant], check=True)


def write_arff(path, table):
    X, y = coded(*load(table))
    frame = X.assign(decision=y)
    with path.open("w") as file:
        file.write("@relation table\n")
        for number, (_, column) in enumerate(frame.items()):
            file.write(f"@attribute a{number} {{{','.join(map(str, range(column.max() + 1)))}}}\n")
        file.write("@data\n")
        frame.to_csv(file, header=False, index=False)


def measure(entrant, table, arff):
    """Seconds by job, and "megabytes". None if the process ran past the limit."""
    if entrant in WEKA_LEARNERS:
        command = ["java", "-Xmx8g", "-cp", f"{WEKA}:{PEERS}", "WekaEntrant", entrant, arff]
    else:
        python = PEERS / entrant / "bin" / "python" if entrant in PACKAGES else sys.executable
        command = [python, "-m", "benchmarks.entrants", entrant, table]
    if (run := run_alone(command, LIMIT)) is None:
        return None
    seconds = json.loads(run.output.splitlines()[-1])
    return seconds and seconds | {"megabytes": run.megabytes}


def measure_all(names):
    """Results by entrant and table. An entrant that ten times the rows would take past the limit sits out."""
    results = {entrant: {} for entrant in (*ENTRANTS, *WEKA_LEARNERS)}
    with tempfile.TemporaryDirectory() as folder:
        arff = Path(folder) / "table.arff"
        for table in names:
            write_arff(arff, table)
            for entrant, found in results.items():
                smaller = found.get(table[:-1], {}) if table.isdigit() else {}
                hopeless = smaller is None or smaller.get("fit", 0) > LIMIT / 5
                print(f"{entrant} on {table}", file=sys.stderr)
                found[table] = {} if hopeless else measure(entrant, table, arff)
    return results


def report(results, names):
    def cell(result, job):
        if not result:
            return f"over {LIMIT:.0f} s" if result is None and job == "fit" else "–"
        return duration(result[job]) if job in result else "–"

    columns = [f"planted {int(name):,}" if name.isdigit() else name for name in names]
    for title, job, ours, peers in COMPARISONS:
        print_head(title, "", *columns)
        for entrant in (*peers, ours):
            print_row(entrant, *(cell(results[entrant][name], job) for name in names))
        ratios = []
        for name in names:
            theirs = [results[peer][name][job] for peer in peers if results[peer][name]]
            mine = results[ours][name]
            ratios.append(f"**{min(theirs) / mine[job]:.1f}×**" if theirs and mine else "–")
        print_row("**times as fast**", *ratios)
    print_head("Weka at its best of several runs in one JVM", "", *columns)
    for job, entrant in product(("fit", "predict"), WEKA_LEARNERS):
        print_row(f"{entrant}, {job}", *(cell(results[entrant][name], f"warm {job}") for name in names))
    print_head("Peak memory of the process, MB", "", *columns)
    for entrant, found in results.items():
        print_row(entrant, *(f"{found[name]['megabytes']:.0f}" if found[name] else "–" for name in names))


if __name__ == "__main__":
    tables.skip_without_data()
    install()
    chosen = sys.argv[1:] or TABLES
    report(measure_all(chosen), chosen)
