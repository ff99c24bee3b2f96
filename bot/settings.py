"""What an operator can set, in the environment or in a `.env` file."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from rules.core.model.refusals import Refusal

_PREFIX = "VEILPOST_"
_TOKEN = "DISCORD_TOKEN"


def _as_pasted(token: str | None) -> str | None:
    return token and (token.strip().strip("\"'").removeprefix("Bot ").strip() or None)


Token = Annotated[SecretStr | None, BeforeValidator(_as_pasted)]
Location = Annotated[Path, AfterValidator(Path.expanduser)]
LogLevel = Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)]


class BadSetting(Refusal):
    name: str
    problem: str


class Settings(BaseSettings):
    """The operator's settings. Each field is read from `VEILPOST_<FIELD>`, except the token."""

    model_config = SettingsConfigDict(
        env_prefix=_PREFIX,
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
    )

    discord_token: Token = Field(default=None, validation_alias=_TOKEN)
    db: Location = Path("veilpost.db")
    shards: int | None = Field(default=None, ge=1)
    backup_dir: Location | None = None
    backup_hours: int = Field(default=24, ge=0, le=24 * 366)
    backups_kept: int = Field(default=7, ge=1)
    purge_days: int = Field(default=30, ge=0, le=3660)
    cache_mb: int = Field(default=1000, ge=0)
    log_level: LogLevel = "INFO"

    @property
    def backup_folder(self) -> Path:
        return self.backup_dir or self.db.parent / "backups"


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        first = error.errors()[0]
        raise BadSetting(f"{_PREFIX}{first['loc'][0]}".upper(), first["msg"]) from None
    except UnicodeDecodeError:
        raise BadSetting(".env", "Save the file as UTF-8") from None
