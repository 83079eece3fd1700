"""The tests read English, whatever language the machine is set to."""

import os

os.environ["LANGUAGE"] = "en"
