import lit_format

config.name = "inner"
config.suffixes = [".txt"]
config.test_format = lit_format.ShellTest(execute_external=True)
