import json
import tempfile
import unittest
from pathlib import Path

from planting import PlantingError, database, sites


def planted(kind, text):
    found = sites.find(text, sites.renamed_functions(text))
    return [sites.apply(text, [site.edit]) for site in found if site.kind == kind]


class DroppedSizeof(unittest.TestCase):
    def assert_drops(self, marked, kind="size"):
        """The plant is the removal of the text between the two @."""
        before, dropped, after = marked.split("@")
        self.assertEqual(planted(kind, before + dropped + after), [before + after])

    def test_inline(self):
        self.assert_drops("CHECK(cudaMalloc((void **)&p, n @* sizeof(float)@));")
        self.assert_drops("cudaMemset(p, f(0, 1), (@sizeof(p[0]) *@ (n + 1)));")
        self.assert_drops("k<float><<<g, dim3(1, 2), n @* sizeof(T)@>>>(p);")
        self.assert_drops("#define gpuMalloc cudaMalloc\ngpuMalloc(&p, n @* sizeof(int)@);")

    def test_width_and_not_pitch(self):
        self.assert_drops("cudaMemcpy2D(d, p, s, w * sizeof(T), w @* sizeof(T)@, h, k);", "width")

    def test_in_the_variable_or_macro_that_carries_it(self):
        self.assert_drops("{ int a = 1, b = f(n, 2) @* sizeof(T)@, c; { cudaMalloc(&p, b); } }")
        self.assert_drops("{ b = m * sizeof(T); b = n @* sizeof(T)@; cudaMalloc(&p, b); }")
        self.assert_drops("#define BYTES (N @* sizeof(int)@)\ncudaMalloc(&p, BYTES);")

    def test_a_variable_is_one_site_that_each_use_may_report(self):
        text = "b = n * sizeof(T);\ncudaMalloc(&p, b);\ncudaMemset(p,\n0, b);"
        (site,) = [site for site in sites.find(text, {}) if site.kind == "size"]
        self.assertEqual(
            [(p.first_line, p.last_line) for p in site.places], [(1, 1), (2, 2), (3, 4)]
        )

    def test_lines_keep_their_numbers(self):
        self.assertEqual(
            planted("size", "cudaMalloc(&p, n *\r\n sizeof(T));"), ["cudaMalloc(&p, n \r\n);"]
        )

    def test_not_where_it_might_be_no_mistake(self):
        for text in [
            "cudaMalloc(&p, sizeof(T));",
            "cudaMalloc(&p, n * sizeof(A) / sizeof(B));",
            "cudaMalloc(&p, padded(n * sizeof(T)));",
            "b = n * sizeof(T); count = b / sizeof(T); cudaMalloc(&p, b);",
            "b = n * sizeof(T); if (x) { b = 8; } cudaMalloc(&p, b);",
            "b = n * sizeof(T); query(&b); cudaMalloc(&p, b);",
            "b = n * sizeof(T); cudaMalloc(&p, other.b);",
            "int b = n * sizeof(T); void f(int b) { cudaMalloc(&p, b); }",
            "void f() { b = n * sizeof(T); } void g() { cudaMalloc(&p, b); }",
            "#if A\nb = 4;\n#else\nb = n * sizeof(T);\n#endif\ncudaMalloc(&p, b);",
            '// cudaMalloc(&p, n * sizeof(T));\nputs("cudaMalloc(&p, n * sizeof(T));");',
            "cudaMalloc(&p, n * sizeof(T)",
        ]:
            with self.subTest(text):
                self.assertEqual(planted("size", text), [])


class OtherKinds(unittest.TestCase):
    def test_host_read(self):
        for argument, element in [
            ("(void **)&p", "p[0]"),
            ("reinterpret_cast<void **>(&s->rows[i])", "s->rows[i][0]"),
            ("&*out", "(*out)[0]"),
        ]:
            statement = f"CHECK(cudaMalloc({argument}, n));"
            self.assertEqual(
                planted("host-read", statement),
                [f"{statement} {{ __typeof__({element}) planted = {element}; (void)planted; }}"],
            )

    def test_no_host_read_where_it_might_be_no_mistake(self):
        for text in [
            "cudaMallocManaged(&p, n);",
            "if (gpu) cudaMalloc(&p, n);",
            "cudaMalloc(&rows[i++], n);",
            "__global__ void k() { if (x) { cudaMalloc(&p, n); } }",
        ]:
            with self.subTest(text):
                self.assertEqual(planted("host-read", text), [])

    def test_symbol(self):
        self.assertEqual(
            planted("symbol", "cudaMemcpyFromSymbol(h, ns::s, 4); cudaMemcpyToSymbol(&t, h, 4);"),
            ["cudaMemcpyFromSymbol(h, &ns::s, 4); cudaMemcpyToSymbol(&t, h, 4);"],
        )


class Database(unittest.TestCase):
    def read(self, command, response_file):
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch).resolve()
            entry = {"directory": str(folder), "file": "a.cu", "command": command}
            (folder / "compile_commands.json").write_text(json.dumps([entry]))
            (folder / "x.rsp").write_text(response_file)
            command = database.read(folder)[folder / "a.cu"]
            return " ".join(command.moved(lambda path: path.relative_to(folder)))

    def test_keeps_what_parsing_needs_and_nothing_that_writes(self):
        self.assertEqual(
            self.read(
                "ccache nvcc -x cu -Ia,b --options-file x.rsp -MD -MF a.d -keep -c a.cu -o a.o",
                "-isystem=c -D N=1 --std c++17 --extended-lambda -Xcompiler=-Wall,-DX",
            ),
            "nvcc -x cu -I a -I b -isystem c -DN=1 -std=c++17 --extended-lambda -DX",
        )

    def test_a_response_file_that_includes_itself(self):
        with self.assertRaisesRegex(PlantingError, "include each other"):
            self.read("nvcc @x.rsp", "@x.rsp")


if __name__ == "__main__":
    unittest.main()
