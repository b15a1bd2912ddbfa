from mallbots_chassis.sagas.settings import SagaSettings
from mallbots_mall.settings import MallSettings


class CosecSettings(SagaSettings, MallSettings):
    pass
