"""Bad input. None has a constructor of its own, so that all can cross process boundaries."""


class CaravanError(ValueError):
    """Something that the user can put right. Each line names one problem, and its remedy."""


class ScenarioError(CaravanError):
    """A scenario, sheet, map or override that cannot be read."""


class CannotSetOut(ScenarioError):
    """A plan that reads well, but under which the group could not leave."""


class LogError(CaravanError):
    """A log that cannot be read, written or gone on from."""
