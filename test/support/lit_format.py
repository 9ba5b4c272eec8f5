"""The format of our lit tests. lit's workers import it, so it is not in lit.cfg.py."""

import legs
import lit.formats
import lit.Test

PARTIAL = lit.Test.ResultCode("PARTIAL", "Passed With a Leg Skipped", isFailure=False)


class ShellTest(lit.formats.ShTest):
    def execute(self, test, lit_config):
        result = super().execute(test, lit_config)
        if result.code == lit.Test.PASS and legs.SKIPPED in result.output and not test.xfails:
            result.code = PARTIAL
        return result
