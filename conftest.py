pytest_plugins = ["tests.support.fixtures", "tests.support.stack_fixtures"]
