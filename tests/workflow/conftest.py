import pytest

from tests.workflow import warm
from tests.workflow.project import ENVIRONMENT, SMALL_STUDY, Project


@pytest.fixture(scope="session", autouse=True)
def warm_python():
    with warm.server(ENVIRONMENT) as Project.warm_address:
        yield


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path).with_data().with_study(SMALL_STUDY)


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    """The small study, run to its tables by a copy of the checkout that a test may edit."""
    project = Project(tmp_path_factory.mktemp("finished")).with_data().with_study(SMALL_STUDY).with_own_checkout()
    project.run("survival", "clustering")
    return project
