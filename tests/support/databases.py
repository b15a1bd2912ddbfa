from mallbots_chassis.testing import Databases as AnyDatabases


class Databases(AnyDatabases):
    def migrated(self, service):
        """A new database of one of the mall's services."""
        return self.migrated_for(f"mallbots_{service}")
