import subprocess
import sys


def test_a_cached_kernel_notices_an_edit_to_a_kernel_in_another_file(tmp_path):
    header = "from commlab.jit import kernel\n"
    (tmp_path / "outer.py").write_text(header + "from inner import f\n@kernel\ndef g(): return f()\n")
    program = f"import sys; sys.path.append({str(tmp_path)!r}); from outer import g; "
    program += "print(g(), len(g.stats.cache_hits))"

    def run(value):
        (tmp_path / "inner.py").write_text(header + f"@kernel\ndef f(): return {value}\n")
        return subprocess.check_output([sys.executable, "-c", program], text=True).split()

    assert [run(1), run(1), run(22)] == [["1", "0"], ["1", "1"], ["22", "0"]]
