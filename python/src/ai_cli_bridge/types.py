"""The parameters and results of the app's methods.

Made by `npm run docs` from the app's OpenRPC document. Change src/shared/methods instead.
"""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict


class ReplyBlocksItemText(TypedDict):
    type: Literal["text"]
    text: str
    partial: NotRequired[bool]
    ref: NotRequired[float]


class ReplyBlocksItemCanvasSource(TypedDict):
    text: str
    language: str


class ReplyBlocksItemCanvas(TypedDict):
    type: Literal["canvas"]
    title: NotRequired[str]
    html: str
    source: NotRequired[ReplyBlocksItemCanvasSource]
    kind: NotRequired[Literal["file", "unknown"]]
    src: NotRequired[str]
    partial: NotRequired[bool]
    ref: NotRequired[float]


class ReplyBlocksItemImage(TypedDict):
    type: Literal["image"]
    alt: NotRequired[str]
    src: str
    partial: NotRequired[bool]
    ref: NotRequired[float]


class ReplyError(TypedDict):
    code: Literal["E000", "E001", "E002", "E003", "E004", "E005", "E006", "E007", "E008", "E009", "E010", "E011", "E012", "E013", "E014"]
    message: str
    details: NotRequired[dict[str, Any]]


class Reply(TypedDict):
    target: str
    status: Literal["complete", "partial", "failed"]
    text: str
    blocks: list[ReplyBlocksItemText | ReplyBlocksItemCanvas | ReplyBlocksItemImage]
    thinking: NotRequired[str]
    alternatives: NotRequired[list[str]]
    conversation_url: str | None
    conversation_id: NotRequired[str]
    sent: bool
    attachments: NotRequired[list[str]]
    prompt_changed: NotRequired[str]
    elapsed_ms: float
    ended_by: NotRequired[Literal["stream", "marker", "quiet"]]
    model: NotRequired[str]
    data: NotRequired[Any]
    role: NotRequired[Literal["judge"]]
    job_id: NotRequired[str]
    error: NotRequired[ReplyError]


class Pane(TypedDict):
    name: str
    label: str
    host: Literal["embedded", "browser", "app"]
    throwaway: NotRequired[bool]
    state: Literal["loading", "sign_in", "ready", "replying", "limit", "needs_you", "offline", "crashed"]
    since: str
    detail: NotRequired[str]
    notice: NotRequired[str]
    url: str
    title: str
    renderer_pid: float | None


class JobNotesItem(TypedDict):
    kind: Literal["skipped", "unwritten", "failed", "partial", "unsure"]
    name: NotRequired[str]
    row: NotRequired[float]
    target: NotRequired[str]
    url: NotRequired[str]
    excluded: NotRequired[Literal["deleted", "history_off"]]
    error: NotRequired[ReplyError]


class JobResume(TypedDict):
    method: Literal["import", "export", "sync", "batch"]
    params: dict[str, Any]


class Job(TypedDict):
    id: str
    kind: Literal["import", "export", "sync", "batch", "flow", "round"]
    writes: NotRequired[Literal["mirror", "backup"]]
    title: str
    state: Literal["running", "done", "failed", "cancelled"]
    started_at: str
    ended_at: NotRequired[str]
    targets: NotRequired[list[str]]
    session: NotRequired[str]
    prompt: NotRequired[str]
    origin: NotRequired[Literal["composer", "pane", "second_opinion", "merge"]]
    about: NotRequired[list[str]]
    retry_of: NotRequired[str]
    done: float
    total: NotRequired[float]
    fraction: NotRequired[float]
    seconds_left: NotRequired[float]
    path: NotRequired[str]
    summary: NotRequired[str]
    counts: NotRequired[dict[str, float]]
    notes: NotRequired[list[JobNotesItem]]
    resume: NotRequired[JobResume]
    error: NotRequired[ReplyError]


class OpenParams(TypedDict):
    target: str
    conversation: NotRequired[str]
    """A URL to load in place of the base URL"""
    force: NotRequired[bool]
    host: NotRequired[Literal["embedded", "browser", "app"]]
    throwaway: NotRequired[bool]
    """Use an empty profile, which is deleted when the pane closes"""


class OpenResult(TypedDict):
    name: str
    label: str
    host: Literal["embedded", "browser", "app"]
    throwaway: NotRequired[bool]
    state: Literal["loading", "sign_in", "ready", "replying", "limit", "needs_you", "offline", "crashed"]
    since: str
    detail: NotRequired[str]
    notice: NotRequired[str]
    url: str
    title: str
    renderer_pid: float | None
    pid: float


class LoadParams(TypedDict):
    target: str
    url: NotRequired[str]


LoadResult: TypeAlias = Pane


class CloseParams(TypedDict):
    target: NotRequired[str]
    """The target; without it, the current one"""


class CloseResult(TypedDict):
    target: str


PanesResult: TypeAlias = list[Pane]


class GotoParams(TypedDict):
    url: str
    target: NotRequired[str]
    """The target; without it, the current one"""


GotoResult: TypeAlias = Pane


class BackParams(TypedDict):
    target: NotRequired[str]
    """The target; without it, the current one"""


BackResult: TypeAlias = Pane


class ReloadParams(TypedDict):
    target: NotRequired[str]
    """The target; without it, the current one"""


ReloadResult: TypeAlias = Pane


class NewParams(TypedDict):
    target: NotRequired[str]
    """The target; without it, the current one"""


NewResult: TypeAlias = Pane


class ShowParams(TypedDict):
    target: NotRequired[str]


ShowResult: TypeAlias = dict[str, Any]


class QuitResult(TypedDict):
    pid: float


class AskParams(TypedDict):
    prompt: str
    """With a template, its `{{input}}`"""
    attach: NotRequired[list[str]]
    typing: NotRequired[Literal["paced", "instant"]]
    model: NotRequired[str]
    """A name in the site's model picker"""
    timeout: NotRequired[float]
    """Seconds to wait, in place of `response_wait`"""
    instructions: NotRequired[str]
    """Text that goes before the prompt"""
    template: NotRequired[str]
    """The name of a saved prompt"""
    params: NotRequired[dict[str, str]]
    """The template's variables"""
    files: NotRequired[list[str]]
    """Files, folders and globs to put in the prompt; `!` excludes"""
    cwd: NotRequired[str]
    """The folder that `files` are relative to"""
    encoding: NotRequired[str]
    """The encoding of a file that is not UTF-8, such as windows-1251; without it, it is guessed"""
    schema: NotRequired[dict[str, Any] | str]
    """A JSON Schema, or its file. The reply's text is then JSON that fits it"""
    effort: NotRequired[str]
    """One of the site's effort levels, for this prompt only"""
    tools: NotRequired[list[str]]
    """Tools to switch on for this prompt only, such as `search`"""
    temporary: NotRequired[bool]
    """Use the site's temporary chat, and store none of it"""
    retries: NotRequired[int]
    """How often to ask again for JSON that doesn't fit"""
    judge: NotRequired[str]
    """A target that then compares the replies, in a fresh conversation"""
    targets: NotRequired[list[str]]
    """Targets, groups or `all`. Without any, the session's, the template's, or else the current one"""
    new: NotRequired[bool]
    """Start a new conversation first"""
    conversation: NotRequired[str]
    """An archived conversation to continue, on its own target"""
    session: NotRequired[str]
    """Use this session's conversation, in a background pane"""
    background: NotRequired[bool]
    """Use a fresh conversation in a background pane"""
    outlive: NotRequired[bool]
    """Send the prompt even if this connection closes before its turn"""
    stream: NotRequired[bool]
    """Report the reply's text as progress while it grows"""


AskResult: TypeAlias = list[Reply]


class AskDetachParams(TypedDict):
    prompt: str
    """With a template, its `{{input}}`"""
    attach: NotRequired[list[str]]
    typing: NotRequired[Literal["paced", "instant"]]
    model: NotRequired[str]
    """A name in the site's model picker"""
    timeout: NotRequired[float]
    """Seconds to wait, in place of `response_wait`"""
    instructions: NotRequired[str]
    """Text that goes before the prompt"""
    template: NotRequired[str]
    """The name of a saved prompt"""
    params: NotRequired[dict[str, str]]
    """The template's variables"""
    files: NotRequired[list[str]]
    """Files, folders and globs to put in the prompt; `!` excludes"""
    cwd: NotRequired[str]
    """The folder that `files` are relative to"""
    encoding: NotRequired[str]
    """The encoding of a file that is not UTF-8, such as windows-1251; without it, it is guessed"""
    schema: NotRequired[dict[str, Any] | str]
    """A JSON Schema, or its file. The reply's text is then JSON that fits it"""
    effort: NotRequired[str]
    """One of the site's effort levels, for this prompt only"""
    tools: NotRequired[list[str]]
    """Tools to switch on for this prompt only, such as `search`"""
    temporary: NotRequired[bool]
    """Use the site's temporary chat, and store none of it"""
    retries: NotRequired[int]
    """How often to ask again for JSON that doesn't fit"""
    judge: NotRequired[str]
    """A target that then compares the replies, in a fresh conversation"""
    targets: NotRequired[list[str]]
    """Targets, groups or `all`. Without any, the session's, the template's, or else the current one"""
    new: NotRequired[bool]
    """Start a new conversation first"""
    conversation: NotRequired[str]
    """An archived conversation to continue, on its own target"""
    session: NotRequired[str]
    """Use this session's conversation, in a background pane"""


class AskDetachResult(TypedDict):
    job_id: str


class SendParams(TypedDict):
    prompt: str
    attach: NotRequired[list[str]]
    typing: NotRequired[Literal["paced", "instant"]]
    model: NotRequired[str]
    """A name in the site's model picker"""
    timeout: NotRequired[float]
    """Seconds to wait, in place of `response_wait`"""
    target: NotRequired[str]
    """The target; without it, the current one"""


SendResult: TypeAlias = Reply


class WaitParams(TypedDict):
    target: NotRequired[str]
    """The target; without it, the current one"""
    timeout: NotRequired[float]
    """Seconds to wait, in place of `response_wait`"""
    stream: NotRequired[bool]


WaitResult: TypeAlias = Reply


class StopParams(TypedDict):
    target: NotRequired[str]
    """The target; without it, the current one"""


class StopResult(TypedDict):
    target: str
    stopped: bool


class ModelsParams(TypedDict):
    target: NotRequired[str]
    """The target; without it, the current one"""


class ModelsResultModelsItem(TypedDict):
    name: str
    enabled: bool
    current: bool


class ModelsResult(TypedDict):
    target: str
    models: list[ModelsResultModelsItem]
    efforts: list[ModelsResultModelsItem]
    tools: list[ModelsResultModelsItem]
    temporary: bool


class ListParams(TypedDict):
    target: NotRequired[str]
    """The target; without it, the current one"""
    session: NotRequired[str]
    """Use this session's conversation, in a background pane"""
    whole: NotRequired[bool]
    """Scroll back to the first turn; false lists what has been seen so far"""


class ListResultItem(TypedDict):
    index: float
    type: Literal["text", "canvas", "image"]
    role: Literal["user", "assistant"]
    preview: str
    title: NotRequired[str]
    length: float
    partial: NotRequired[bool]


ListResult: TypeAlias = list[ListResultItem]


class ExtractParams(TypedDict):
    index: int
    target: NotRequired[str]
    """The target; without it, the current one"""
    session: NotRequired[str]
    """Use this session's conversation, in a background pane"""
    whole: NotRequired[bool]
    """Count indices as `list` does with this value"""


class ExtractResult(TypedDict):
    role: Literal["user", "assistant"]
    block: ReplyBlocksItemText | ReplyBlocksItemCanvas | ReplyBlocksItemImage


class ExtractAllParams(TypedDict):
    out: str
    format: NotRequired[Literal["md", "json", "html"]]
    only: NotRequired[list[Literal["text", "code", "canvas", "image"]]]
    zip: NotRequired[bool]
    target: NotRequired[str]
    """The target; without it, the current one"""
    session: NotRequired[str]
    """Use this session's conversation, in a background pane"""


class ExtractAllResult(TypedDict):
    out: str
    conversations: float
    empty: float
    written: float
    unchanged: float
    kept: list[str]
    incomplete: float


class RevealParams(TypedDict):
    index: int
    target: NotRequired[str]
    """The target; without it, the current one"""
    session: NotRequired[str]
    """Use this session's conversation, in a background pane"""
    whole: NotRequired[bool]
    """Count indices as `list` does with this value"""


class RevealResult(TypedDict):
    shown: bool


class TargetsResultItemApp(TypedDict):
    runs: str
    chat: bool


class TargetsResultItemVerified(TypedDict):
    time: str
    ok: bool
    not_proved: list[str]


class TargetsResultItem(TypedDict):
    name: str
    label: str
    source: Literal["preset", "config"]
    extends: NotRequired[str]
    base_url: NotRequired[str]
    app: NotRequired[TargetsResultItemApp]
    state: Literal["loading", "sign_in", "ready", "replying", "limit", "needs_you", "offline", "crashed"] | Literal["closed"]
    verified: NotRequired[TargetsResultItemVerified]
    error: NotRequired[ReplyError]


TargetsResult: TypeAlias = list[TargetsResultItem]


class InitParams(TypedDict):
    target: str
    extends: NotRequired[str]
    """A preset, for a second account on its site"""
    copy: NotRequired[str]
    """Any target, whose settings a second account on its site starts with"""
    label: NotRequired[str]
    """The name that the window shows"""


class InitResult(TypedDict):
    name: str
    config_path: str
    profile_path: str
    created: bool
    needs_editing: bool


class ConfigGetParams(TypedDict):
    target: str


class ConfigGetResult(TypedDict):
    path: str
    own: dict[str, Any]
    effective: NotRequired[dict[str, Any]]
    error: NotRequired[ReplyError]


class ConfigSetParams(TypedDict):
    target: str
    config: dict[str, Any]


class ConfigSetResult(TypedDict):
    path: str


class SignOutParams(TypedDict):
    target: str


SignOutResult: TypeAlias = dict[str, Any]


class RemoveParams(TypedDict):
    target: str


RemoveResult: TypeAlias = dict[str, Any]


class PresetsExportParams(TypedDict):
    target: str


class PresetsExportResult(TypedDict):
    fix: dict[str, Any]
    left_out: list[str]


class PresetsPreviewParams(TypedDict):
    source: str
    target: NotRequired[str]
    """Without it, the target that the fix names"""


PresetsPreviewResultChangesItem = TypedDict("PresetsPreviewResultChangesItem", {
    "key": str,
    "from": NotRequired[Any],
    "to": NotRequired[Any],
    "access": bool,
})


class PresetsPreviewResult(TypedDict):
    target: str
    config_path: str
    changes: list[PresetsPreviewResultChangesItem]
    fix: dict[str, Any]


class PresetsInstallParams(TypedDict):
    target: str
    fix: dict[str, Any]
    allow: NotRequired[list[str]]
    """The keys of the addresses and permissions that it may change"""


class PresetsInstallResult(TypedDict):
    target: str
    config_path: str
    changes: list[PresetsPreviewResultChangesItem]


class PresetsUndoParams(TypedDict):
    target: str


PresetsUndoResult: TypeAlias = PresetsInstallResult


class StatusParams(TypedDict):
    target: NotRequired[str]
    """The target; without it, the current one"""
    disk_usage: NotRequired[bool]


class StatusResultPageScript(TypedDict):
    ms: float
    updates: float


class StatusResultTargetsItem(TypedDict):
    name: str
    label: str
    host: Literal["embedded", "browser", "app"]
    throwaway: NotRequired[bool]
    state: Literal["loading", "sign_in", "ready", "replying", "limit", "needs_you", "offline", "crashed"]
    since: str
    detail: NotRequired[str]
    notice: NotRequired[str]
    url: str
    title: str
    renderer_pid: float | None
    healthy: bool
    profile_path: str
    conversation_url: str
    last_auth: str | None
    last_doctor: str | None
    lock: Literal["held", "missing"]
    session_duration: str
    page_script: StatusResultPageScript


class StatusResult(TypedDict):
    name: NotRequired[str]
    label: NotRequired[str]
    host: NotRequired[Literal["embedded", "browser", "app"]]
    throwaway: NotRequired[bool]
    state: NotRequired[Literal["loading", "sign_in", "ready", "replying", "limit", "needs_you", "offline", "crashed"]]
    since: NotRequired[str]
    detail: NotRequired[str]
    notice: NotRequired[str]
    url: NotRequired[str]
    title: NotRequired[str]
    renderer_pid: NotRequired[float | None]
    healthy: NotRequired[bool]
    profile_path: NotRequired[str]
    conversation_url: NotRequired[str]
    last_auth: NotRequired[str | None]
    last_doctor: NotRequired[str | None]
    lock: NotRequired[Literal["held", "missing"]]
    session_duration: NotRequired[str]
    page_script: NotRequired[StatusResultPageScript]
    active: bool
    ai_target: str | None
    pid: float
    socket: str
    targets: list[StatusResultTargetsItem]
    disk_usage_mb: NotRequired[dict[str, float]]
    warnings: list[str]


class DoctorParams(TypedDict):
    target: NotRequired[str]
    """The target; without it, the current one"""


class DoctorResultChecksItem(TypedDict):
    name: str
    status: Literal["ok", "warning", "error"]
    message: str


class DoctorResultSelectorsItemCandidatesItem(TypedDict):
    selector: str
    score: float


class DoctorResultSelectorsItem(TypedDict):
    part: str
    state: Literal["matching", "fallback", "missing", "not_expected"]
    selectors: list[str]
    matches: float
    score: NotRequired[float]
    fix: NotRequired[str]
    candidates: list[DoctorResultSelectorsItemCandidatesItem]


class DoctorResult(TypedDict):
    target: str
    ok: bool
    checks: list[DoctorResultChecksItem]
    selectors: list[DoctorResultSelectorsItem]


class DoctorStartupParams(TypedDict):
    target: NotRequired[str]


class DoctorStartupResult(TypedDict):
    ok: bool
    checks: list[DoctorResultChecksItem]


class HistoryListParams(TypedDict):
    target: NotRequired[str]
    targets: NotRequired[list[str]]
    """Any of these targets"""
    tags: NotRequired[list[str]]
    """With all of these tags"""
    starred: NotRequired[bool]
    role: NotRequired[Literal["user", "assistant"]]
    type: NotRequired[Literal["text", "code", "canvas", "image"]]
    since: NotRequired[str]
    """An ISO date or time, a month such as \"march\", or an age such as \"7d\""""
    until: NotRequired[str]
    """As for since"""
    limit: NotRequired[int]
    """0 for all"""
    offset: NotRequired[int]


class HistoryListResultItem(TypedDict):
    id: str
    target: str
    title: str
    url: str | None
    updated_at: str
    complete: bool
    starred: NotRequired[bool]
    tags: NotRequired[list[str]]
    snippet: NotRequired[str]
    highlights: NotRequired[list[list[Any]]]
    turn_id: NotRequired[str]
    turn_at: NotRequired[str]
    missing: NotRequired[list[str]]


HistoryListResult: TypeAlias = list[HistoryListResultItem]


class HistorySearchParams(TypedDict):
    query: str
    prefix: NotRequired[bool]
    """The last word may be unfinished"""
    any: NotRequired[bool]
    """Go on with conversations that have only some of the words"""
    without: NotRequired[list[str]]
    """Leave out conversations with any of these words or phrases"""
    target: NotRequired[str]
    targets: NotRequired[list[str]]
    """Any of these targets"""
    tags: NotRequired[list[str]]
    """With all of these tags"""
    starred: NotRequired[bool]
    role: NotRequired[Literal["user", "assistant"]]
    type: NotRequired[Literal["text", "code", "canvas", "image"]]
    since: NotRequired[str]
    """An ISO date or time, a month such as \"march\", or an age such as \"7d\""""
    until: NotRequired[str]
    """As for since"""
    limit: NotRequired[int]
    """0 for all"""
    offset: NotRequired[int]


HistorySearchResult: TypeAlias = list[HistoryListResultItem]


class HistoryShowParams(TypedDict):
    id: str


class HistoryShowResultTurnsItem(TypedDict):
    id: str
    parent_id: str | None
    role: Literal["user", "assistant"]
    created_at: str | None
    complete: bool
    blocks: list[ReplyBlocksItemText | ReplyBlocksItemCanvas | ReplyBlocksItemImage]
    thinking: NotRequired[str]
    model: NotRequired[str]
    after_gap: NotRequired[bool]


class HistoryShowResult(TypedDict):
    id: str
    target: str
    title: str
    url: str | None
    updated_at: str
    complete: bool
    starred: NotRequired[bool]
    tags: NotRequired[list[str]]
    snippet: NotRequired[str]
    highlights: NotRequired[list[list[Any]]]
    turn_id: NotRequired[str]
    turn_at: NotRequired[str]
    missing: NotRequired[list[str]]
    created_at: str
    site_id: NotRequired[str]
    turns: list[HistoryShowResultTurnsItem]
    thread: list[str]


class HistoryMarkParams(TypedDict):
    ids: list[str]
    starred: NotRequired[bool]
    tag: NotRequired[list[str]]
    untag: NotRequired[list[str]]


HistoryMarkResult: TypeAlias = list[HistoryListResultItem]


class HistoryTagsResultItem(TypedDict):
    tag: str
    conversations: float


HistoryTagsResult: TypeAlias = list[HistoryTagsResultItem]


class HistoryDeleteParams(TypedDict):
    ids: list[str]


class HistoryDeleteResult(TypedDict):
    deleted: list[str]


class HistoryNoticeResultIndexRebuilt(TypedDict):
    kind: Literal["index_rebuilt"]


class HistoryNoticeResultRemoved(TypedDict):
    kind: Literal["removed"]


class HistoryNoticeResultRecovered(TypedDict):
    kind: Literal["recovered"]
    conversations: float
    partial: float
    damaged_copy: str


HistoryNoticeResult: TypeAlias = HistoryNoticeResultIndexRebuilt | HistoryNoticeResultRemoved | HistoryNoticeResultRecovered | None


HistoryDismissNoticeResult: TypeAlias = dict[str, Any]


class ExportParams(TypedDict):
    out: str
    ids: NotRequired[list[str]]
    all: NotRequired[bool]
    search: NotRequired[str]
    any: NotRequired[bool]
    """Go on with conversations that have only some of the words"""
    without: NotRequired[list[str]]
    """Leave out conversations with any of these words or phrases"""
    target: NotRequired[str]
    targets: NotRequired[list[str]]
    """Any of these targets"""
    tags: NotRequired[list[str]]
    """With all of these tags"""
    starred: NotRequired[bool]
    role: NotRequired[Literal["user", "assistant"]]
    type: NotRequired[Literal["text", "code", "canvas", "image"]]
    since: NotRequired[str]
    """An ISO date or time, a month such as \"march\", or an age such as \"7d\""""
    until: NotRequired[str]
    """As for since"""
    format: NotRequired[Literal["md", "json", "html"]]
    only: NotRequired[list[Literal["text", "code", "canvas", "image"]]]
    lang: NotRequired[str]
    """Write code blocks and artifacts as files only in this language"""
    zip: NotRequired[bool]


ExportResult: TypeAlias = ExtractAllResult


class BackupParams(TypedDict):
    file: str
    force: NotRequired[bool]
    """Replace an existing file"""


class BackupResult(TypedDict):
    file: str
    bytes: float
    conversations: float
    files: float
    missing: float


class ImportParams(TypedDict):
    files: list[str]
    target: NotRequired[str]
    encoding: NotRequired[str]
    """The encoding of a file that is not UTF-8, such as windows-1251; without it, it is guessed"""
    restore_deleted: NotRequired[bool]
    """Also store conversations that were deleted from the archive"""


class ImportResultSkippedItem(TypedDict):
    name: str
    reason: str
    excluded: NotRequired[Literal["deleted", "history_off"]]


class ImportResultUnknownItem(TypedDict):
    kind: str
    count: float


class ImportResult(TypedDict):
    added: float
    updated: float
    unchanged: float
    skipped: list[ImportResultSkippedItem]
    unknown: NotRequired[list[ImportResultUnknownItem]]
    missing: NotRequired[float]


class MirrorParams(TypedDict):
    dir: str
    target: NotRequired[str]
    """Only this target's conversations"""
    keep: NotRequired[bool]
    """Go on doing so whenever the app runs"""


class MirrorResultFailedItem(TypedDict):
    path: str
    reason: str


class MirrorResult(TypedDict):
    dir: str
    added: float
    updated: float
    unchanged: float
    removed: float
    """Notes of deleted conversations, which the person had never edited"""
    moved: float
    """Notes that were found under another name or in another folder"""
    files: float
    """Images and artifacts written"""
    failed: list[MirrorResultFailedItem]
    """The next run tries these again"""


class MirrorStopParams(TypedDict):
    dir: str


MirrorStopResult: TypeAlias = dict[str, Any]


class MirrorListResultItem(TypedDict):
    dir: str
    target: NotRequired[str]
    updated_at: NotRequired[str]
    error: NotRequired[ReplyError]


MirrorListResult: TypeAlias = list[MirrorListResultItem]


class JobsListParams(TypedDict):
    limit: NotRequired[int]
    """0 lists all; running jobs are always listed"""


JobsListResult: TypeAlias = list[Job]


class JobsWaitParams(TypedDict):
    id: NotRequired[str]
    session: NotRequired[str]
    """In place of an id"""
    targets: NotRequired[list[str]]
    """Only a round's replies from these"""
    timeout: NotRequired[float]
    """Seconds to wait; the job goes on afterwards"""
    stream: NotRequired[bool]


class JobsWaitResult(TypedDict):
    job: Job
    replies: list[Reply]
    """A round's, as `ask` returns them. One in progress has a time-out error"""
    needs_app: NotRequired[bool]


class JobsStopParams(TypedDict):
    id: NotRequired[str]
    session: NotRequired[str]
    """In place of an id"""
    unsent_only: NotRequired[bool]
    """Withdraw a round's unsent prompts, and let its replies go on"""


class JobsStopResult(TypedDict):
    stopped: bool
    jobs: list[Job]


class JobsCancelParams(TypedDict):
    id: str


JobsCancelResult: TypeAlias = dict[str, Any]


class SessionsListResultItemConversationsItem(TypedDict):
    target: str
    url: str | None


class SessionsListResultItem(TypedDict):
    name: str
    title: NotRequired[str]
    targets: list[str]
    created_at: str
    used_at: str
    conversations: list[SessionsListResultItemConversationsItem]
    round_count: float


SessionsListResult: TypeAlias = list[SessionsListResultItem]


class SessionsShowParams(TypedDict):
    name: str


class SessionsShowResultRoundsItem(TypedDict):
    job_id: str
    state: Literal["running", "done", "failed", "cancelled"]
    started_at: str
    prompt: str | None
    replies: list[Reply]


class SessionsShowResult(TypedDict):
    name: str
    title: NotRequired[str]
    targets: list[str]
    created_at: str
    used_at: str
    conversations: list[SessionsListResultItemConversationsItem]
    rounds: list[SessionsShowResultRoundsItem]


class SessionsDeleteParams(TypedDict):
    name: str


class SessionsDeleteResult(TypedDict):
    name: str


class SessionsResetParams(TypedDict):
    name: str
    targets: NotRequired[list[str]]
    """Without any, all of the session's"""


class SessionsResetResult(TypedDict):
    name: str
    title: NotRequired[str]
    targets: list[str]
    created_at: str
    used_at: str
    conversations: list[SessionsListResultItemConversationsItem]


class TemplatesListResultItemVariablesItem(TypedDict):
    name: str
    default: NotRequired[str]


class TemplatesListResultItem(TypedDict):
    name: str
    path: str
    builtin: bool
    description: NotRequired[str]
    body: str
    variables: list[TemplatesListResultItemVariablesItem]
    targets: list[str]
    model: NotRequired[str]
    has_schema: NotRequired[bool]
    error: NotRequired[ReplyError]


TemplatesListResult: TypeAlias = list[TemplatesListResultItem]


class AskPreviewParams(TypedDict):
    prompt: str
    """With a template, its `{{input}}`"""
    attach: NotRequired[list[str]]
    instructions: NotRequired[str]
    """Text that goes before the prompt"""
    template: NotRequired[str]
    """The name of a saved prompt"""
    params: NotRequired[dict[str, str]]
    """The template's variables"""
    files: NotRequired[list[str]]
    """Files, folders and globs to put in the prompt; `!` excludes"""
    cwd: NotRequired[str]
    """The folder that `files` are relative to"""
    encoding: NotRequired[str]
    """The encoding of a file that is not UTF-8, such as windows-1251; without it, it is guessed"""
    schema: NotRequired[dict[str, Any] | str]
    """A JSON Schema, or its file. The reply's text is then JSON that fits it"""


class AskPreviewResultFilesItem(TypedDict):
    path: str
    bytes: float
    tokens: float


class AskPreviewResultSkippedItem(TypedDict):
    path: str
    reason: Literal["binary", "secret"]


class AskPreviewResult(TypedDict):
    prompt: str
    tokens: float
    files: list[AskPreviewResultFilesItem]
    skipped: list[AskPreviewResultSkippedItem]
    targets: list[str]
    model: NotRequired[str]


class TemplatesEditParams(TypedDict):
    name: str


class TemplatesEditResult(TypedDict):
    path: str
    created: bool


class SyncParams(TypedDict):
    target: NotRequired[str]
    """The target; without it, the current one"""
    limit: NotRequired[int]
    """Look at only this many, from the top of the sidebar; 0 for all"""
    refresh: NotRequired[bool]
    """Also read those already held, for turns added elsewhere"""
    all: NotRequired[bool]
    """Also read those already held that may have grown elsewhere"""
    restore_deleted: NotRequired[bool]
    """Also store conversations that were deleted from the archive"""


class SyncResultFailedItem(TypedDict):
    title: str
    url: str
    reason: str


class SyncResultPartialItem(TypedDict):
    title: str
    url: str


class SyncResultExcludedItem(TypedDict):
    title: str
    url: str
    reason: Literal["deleted", "history_off"]


class SyncResult(TypedDict):
    target: str
    found: float
    archived: float
    grown: float
    skipped: float
    failed: list[SyncResultFailedItem]
    partial: NotRequired[list[SyncResultPartialItem]]
    excluded: NotRequired[list[SyncResultExcludedItem]]
    list_cut: NotRequired[str]


class SyncTargetsParams(TypedDict):
    targets: NotRequired[list[str]]
    """Targets, groups or `all`"""


SyncTargetsResult: TypeAlias = list[str]


class SignInParams(TypedDict):
    target: NotRequired[str]
    """The target; without it, the current one"""


SignInResult: TypeAlias = Pane


class BatchCheckParamsStdin(TypedDict):
    base64: str
    cwd: str


class BatchCheckParams(TypedDict):
    file: NotRequired[str]
    """CSV, TSV, .xlsx, JSON Lines, or plain text with a prompt on each line"""
    stdin: NotRequired[BatchCheckParamsStdin]
    """In place of `file`: its bytes, and the folder that attachments are relative to"""
    sheet: NotRequired[str]
    """The sheet of an .xlsx file, if several have the columns"""
    flow: NotRequired[str]
    """A flow to run for each row, whose columns fill its variables"""
    template: NotRequired[str]
    """A prompt with {{column}} in it, in place of the `prompt` column"""
    template_name: NotRequired[str]
    """A saved prompt. Columns fill its variables, and `prompt` is its input"""
    params: NotRequired[dict[str, str]]
    """Values for the variables, where a row gives none"""
    encoding: NotRequired[str]
    """The encoding of a file that is not UTF-8, such as windows-1251; without it, it is guessed"""


class BatchCheckResultItem(TypedDict):
    row: float
    prompt: str
    attach: list[str]


BatchCheckResult: TypeAlias = list[BatchCheckResultItem]


class BatchParams(TypedDict):
    out: str
    """The folder for the replies, results.csv and results.jsonl"""
    file: NotRequired[str]
    """CSV, TSV, .xlsx, JSON Lines, or plain text with a prompt on each line"""
    stdin: NotRequired[BatchCheckParamsStdin]
    """In place of `file`: its bytes, and the folder that attachments are relative to"""
    sheet: NotRequired[str]
    """The sheet of an .xlsx file, if several have the columns"""
    flow: NotRequired[str]
    """A flow to run for each row, whose columns fill its variables"""
    template: NotRequired[str]
    """A prompt with {{column}} in it, in place of the `prompt` column"""
    template_name: NotRequired[str]
    """A saved prompt. Columns fill its variables, and `prompt` is its input"""
    params: NotRequired[dict[str, str]]
    """Values for the variables, where a row gives none"""
    encoding: NotRequired[str]
    """The encoding of a file that is not UTF-8, such as windows-1251; without it, it is guessed"""
    targets: NotRequired[list[str]]
    """Without any, the template's or else the current one"""
    model: NotRequired[str]
    """A name in the site's model picker"""
    timeout: NotRequired[float]
    """Seconds to wait for each reply"""
    workers: NotRequired[int]
    """With a flow, run so many rows at once"""
    resend: NotRequired[list[Literal["partial", "failed", "unsure", "changed"]]]
    """Rows to send again although the site has, or may have, taken them before"""


class BatchResultStoppedItem(TypedDict):
    target: str
    error: ReplyError


class BatchResult(TypedDict):
    out: str
    total: float
    sent: float
    counts: dict[str, float]
    stopped: list[BatchResultStoppedItem]
    error: NotRequired[ReplyError]


class RunParams(TypedDict):
    files: list[str]
    """Flows (.yaml), traces (.jsonl), or folders of flows"""
    out: str
    """The folder that holds whatever the flows save"""
    target: NotRequired[str]
    """In place of the target at the top of each flow"""
    fallback_target: NotRequired[str]
    """For a flow that names no target"""
    vars: NotRequired[dict[str, str | list[Any]]]
    bail: NotRequired[bool]
    """Stop at the first flow that fails"""
    check: NotRequired[bool]
    """Only check the files"""
    encoding: NotRequired[str]
    """The encoding of a file that is not UTF-8, such as windows-1251; without it, it is guessed"""
    workers: NotRequired[int]
    """Run so many flows at once, each in background panes of its own"""
    last_failed: NotRequired[bool]
    """Only those that didn't pass in their latest run"""
    cwd: NotRequired[str]
    """With `last_failed` and no files, the failures of runs with this `cwd` are run"""
    junit: NotRequired[str]
    """A file for a JUnit XML report"""
    report: NotRequired[str]
    """A file for an HTML report with each step and its screenshot"""
    screenshots: NotRequired[bool]
    """Keep a screenshot of each step that uses a pane"""


RunResultFlowsItemStepResultsItem = TypedDict("RunResultFlowsItemStepResultsItem", {
    "index": float,
    "line": float,
    "verb": str,
    "depth": float,
    "pass": NotRequired[float],
    "status": Literal["running", "passed", "failed"],
    "elapsed_ms": float,
    "items": NotRequired[float],
    "holds": NotRequired[bool],
    "output": NotRequired[str],
    "error": NotRequired[ReplyError],
    "screenshot": NotRequired[str],
})


class RunResultFlowsItemDifferencesItem(TypedDict):
    line: float
    message: str


class RunResultFlowsItem(TypedDict):
    file: str
    name: str
    status: Literal["passed", "failed", "skipped", "running"]
    steps: float
    steps_done: float
    elapsed_ms: float
    variables: dict[str, Any]
    step_results: list[RunResultFlowsItemStepResultsItem]
    printed: list[str]
    files: list[str]
    differences: list[RunResultFlowsItemDifferencesItem]
    error: NotRequired[ReplyError]
    screenshot: NotRequired[str]


class RunResult(TypedDict):
    passed: float
    failed: float
    skipped: float
    flows: list[RunResultFlowsItem]
    job_id: NotRequired[str]


class RunShowParams(TypedDict):
    id: str


class RunShowResult(TypedDict):
    flows: list[RunResultFlowsItem]


class RunScreenshotParams(TypedDict):
    id: str
    name: str


class RunScreenshotResult(TypedDict):
    data: str


class RecordParams(TypedDict):
    target: NotRequired[str]
    """The target; without it, the current one"""
    out: NotRequired[str]
    """A file to keep the flow in, rewritten after each step"""


class RecordResult(TypedDict):
    target: str
    steps: float
    yaml: str
    out: NotRequired[str]


class RecordStopParams(TypedDict):
    target: NotRequired[str]
    """The target; without it, the current one"""


RecordStopResult: TypeAlias = StopResult


class FlowsListResultItemAllowedAtItem(TypedDict):
    target: str
    origin: str


class FlowsListResultItem(TypedDict):
    problems: list[RunResultFlowsItemDifferencesItem]
    inputs: list[str]
    credentials: list[str]
    needs_target: bool
    name: str
    path: str
    out: str
    description: NotRequired[str]
    allowed_at: list[FlowsListResultItemAllowedAtItem]


FlowsListResult: TypeAlias = list[FlowsListResultItem]


class FlowsReadParams(TypedDict):
    name: str
    """The file's name in the home's flows folder, without .yaml"""


class FlowsReadResult(TypedDict):
    text: str
    version: str
    """Tells one text of a flow from another"""


class FlowsCheckParams(TypedDict):
    name: str
    """The file's name in the home's flows folder, without .yaml"""
    text: str


class FlowsCheckResult(TypedDict):
    problems: list[RunResultFlowsItemDifferencesItem]
    inputs: list[str]
    credentials: list[str]
    needs_target: bool


class FlowsSaveParams(TypedDict):
    name: str
    """The file's name in the home's flows folder, without .yaml"""
    text: str
    replaces: NotRequired[str]
    """The version that was read. Without it, the flow must be new"""


class FlowsSaveResult(TypedDict):
    version: str
    """Tells one text of a flow from another"""


class FlowsDeleteParams(TypedDict):
    name: str
    """The file's name in the home's flows folder, without .yaml"""


FlowsDeleteResult: TypeAlias = dict[str, Any]


class FlowsRunsParams(TypedDict):
    name: str
    """The file's name in the home's flows folder, without .yaml"""


class FlowsRunsResultItem(TypedDict):
    job_id: str
    started_at: str
    state: Literal["running", "passed", "failed", "stopped"]
    elapsed_ms: float


FlowsRunsResult: TypeAlias = list[FlowsRunsResultItem]


class FlowsVocabularyResultHeadItem(TypedDict):
    key: str
    description: NotRequired[str]
    values: list[str]


class FlowsVocabularyResult(TypedDict):
    head: list[FlowsVocabularyResultHeadItem]
    steps: list[list[FlowsVocabularyResultHeadItem]]
    inside: dict[str, list[FlowsVocabularyResultHeadItem]]


class SchedulesListResultItemLast(TypedDict):
    state: Literal["running", "interrupted", "passed", "failed"]
    started_at: str
    ended_at: NotRequired[str]
    job_id: NotRequired[str]
    error: NotRequired[ReplyError]


class SchedulesListResultItem(TypedDict):
    name: str
    cron: str
    timezone: NotRequired[str]
    flow: NotRequired[str]
    template: NotRequired[str]
    targets: list[str]
    out: NotRequired[str]
    paused: bool
    next_at: NotRequired[str]
    last: NotRequired[SchedulesListResultItemLast]


SchedulesListResult: TypeAlias = list[SchedulesListResultItem]


class SchedulesAddParams(TypedDict):
    cron: str
    """Five fields, or six with seconds first, or a word such as @daily"""
    timezone: NotRequired[str]
    """Such as Europe/Paris; by default the computer's"""
    name: NotRequired[str]
    """By default that of the flow's file, or of the template"""
    flow: NotRequired[str]
    template: NotRequired[str]
    """In place of a flow"""
    prompt: NotRequired[str]
    """The template's `{{input}}`"""
    targets: NotRequired[list[str]]
    """In place of those that the flow or the template names"""
    vars: NotRequired[dict[str, str | list[Any]]]
    out: NotRequired[str]
    """The folder for what the flow saves; by default one in the export folder"""
    replace: NotRequired[bool]
    """Replace a schedule of the same name"""


SchedulesAddResult: TypeAlias = SchedulesListResultItem


class SchedulesPauseParams(TypedDict):
    name: str
    paused: NotRequired[bool]


SchedulesPauseResult: TypeAlias = SchedulesListResultItem


class SchedulesRunParams(TypedDict):
    name: str


SchedulesRunResult: TypeAlias = SchedulesListResultItem


class SchedulesDeleteParams(TypedDict):
    name: str


SchedulesDeleteResult: TypeAlias = dict[str, Any]


class DraftPromptParams(TypedDict):
    description: str
    """What the flow should do"""
    target: str
    """The target whose page the flow works on"""


class DraftPromptResult(TypedDict):
    prompt: str


class DraftCheckParams(TypedDict):
    description: str
    """What the flow should do"""
    target: str
    """The target whose page the flow works on"""
    reply: str
    """The model's reply to the prompt"""


class DraftCheckResult(TypedDict):
    yaml: str
    steps: float
    elements: float
    """How many were found on the page"""
    unconfirmed: list[str]
    """Elements that are not there now, but may be when their step runs"""


class FlowRepairPromptParamsCandidatesItem(TypedDict):
    ref: str
    role: str
    name: str
    text: NotRequired[str]
    value: NotRequired[str]
    url: NotRequired[str]
    test_id: NotRequired[str]
    states: NotRequired[list[str]]


class FlowRepairPromptParams(TypedDict):
    file: str
    line: int
    candidates: list[FlowRepairPromptParamsCandidatesItem]
    """From the details of the step's error"""
    encoding: NotRequired[str]
    """The encoding of a file that is not UTF-8, such as windows-1251; without it, it is guessed"""


FlowRepairPromptResult: TypeAlias = DraftPromptResult


class FlowRepairProposeParams(TypedDict):
    file: str
    line: int
    candidates: list[FlowRepairPromptParamsCandidatesItem]
    """From the details of the step's error"""
    target: str
    """The target on which the step failed"""
    reply: str
    """The model's reply to the prompt"""
    encoding: NotRequired[str]
    """The encoding of a file that is not UTF-8, such as windows-1251; without it, it is guessed"""


class FlowRepairProposeResultHints(TypedDict):
    ref: NotRequired[str]
    """A ref from `observe` or `query`. It decides alone"""
    role: NotRequired[str]
    """The ARIA role, such as button, link or textbox"""
    name: NotRequired[str]
    """The accessible name"""
    label: NotRequired[str]
    """A field's label or placeholder"""
    text: NotRequired[str]
    """The text that the element shows"""
    test_id: NotRequired[str]
    """Its data-testid, data-test-id, data-test, data-qa or data-cy"""
    css: NotRequired[str]
    """A CSS selector"""
    xpath: NotRequired[str]
    """An XPath expression that selects elements"""
    visible: NotRequired[bool]
    """False finds hidden elements in place of visible ones"""
    enabled: NotRequired[bool]
    """Only elements that are enabled, or that are not"""
    focused: NotRequired[bool]
    """Only the element that has the focus, or only others"""
    exact: NotRequired[bool]
    """Match name, label and text whole and by case, not as a part"""
    nth: NotRequired[int]
    """Which of several matches, from 0; -1 is the last"""


class FlowRepairProposeResult(TypedDict):
    hints: FlowRepairProposeResultHints
    diff: str
    digest: str
    """Of the file as it is"""


class FlowRepairApplyParams(TypedDict):
    file: str
    line: int
    hints: FlowRepairProposeResultHints
    digest: str
    helper: str
    encoding: NotRequired[str]
    """The encoding of a file that is not UTF-8, such as windows-1251; without it, it is guessed"""


class FlowRepairApplyResult(TypedDict):
    time: str
    line: float
    helper: str
    diff: str
    undone_at: NotRequired[str]


class FlowRepairUndoParams(TypedDict):
    file: str
    encoding: NotRequired[str]
    """The encoding of a file that is not UTF-8, such as windows-1251; without it, it is guessed"""


FlowRepairUndoResult: TypeAlias = FlowRepairApplyResult


class FlowRepairListParams(TypedDict):
    file: str


FlowRepairListResult: TypeAlias = list[FlowRepairApplyResult]


class VaultStatusResult(TypedDict):
    state: Literal["none", "locked", "unlocked"]


class VaultInitParams(TypedDict):
    password: NotRequired[str]
    """The master password; by default AI_CLI_BRIDGE_VAULT_PASSWORD"""


VaultInitResult: TypeAlias = VaultStatusResult


class VaultUnlockParams(TypedDict):
    password: NotRequired[str]
    """The master password; by default AI_CLI_BRIDGE_VAULT_PASSWORD"""


VaultUnlockResult: TypeAlias = VaultStatusResult


VaultLockResult: TypeAlias = VaultStatusResult


class VaultListParams(TypedDict):
    password: NotRequired[str]
    """The master password; by default AI_CLI_BRIDGE_VAULT_PASSWORD"""


class VaultListResultItem(TypedDict):
    name: str
    origin: str
    saved_at: str


VaultListResult: TypeAlias = list[VaultListResultItem]


class VaultAddParams(TypedDict):
    name: str
    origin: str
    """An address on the site; its scheme, host and port count"""
    secret: str
    password: NotRequired[str]
    """The master password; by default AI_CLI_BRIDGE_VAULT_PASSWORD"""
    replace: NotRequired[bool]
    """Replace a credential of the same name"""


VaultAddResult: TypeAlias = VaultListResultItem


class VaultDeleteParams(TypedDict):
    name: str
    password: NotRequired[str]
    """The master password; by default AI_CLI_BRIDGE_VAULT_PASSWORD"""


VaultDeleteResult: TypeAlias = dict[str, Any]


class ObserveParams(TypedDict):
    target: NotRequired[str]
    """The target; without it, the current one"""
    within: NotRequired[FlowRepairProposeResultHints]
    """Only this part of the page"""
    interactive: NotRequired[bool]
    """Only the controls"""
    max_chars: NotRequired[int]
    """The most characters to return"""
    private: NotRequired[bool]
    """Leave the snapshot that a plain `diff` compares with as it is"""


class ObserveResultWindowsItem(TypedDict):
    id: float
    title: str
    url: str
    current: bool
    """Whether it is the one that the target's commands work on"""


class ObserveResult(TypedDict):
    target: str
    url: str
    title: str
    id: str
    """Give it to `diff` as `since`"""
    snapshot: str
    truncated: bool
    windows: NotRequired[list[ObserveResultWindowsItem]]
    """A desktop app's windows"""


class DiffParams(TypedDict):
    target: NotRequired[str]
    """The target; without it, the current one"""
    since: NotRequired[str]
    """The id of an `observe` or `diff`; by default the pane's latest"""
    max_chars: NotRequired[int]
    """The most characters to return"""
    private: NotRequired[bool]
    """Leave the snapshot that a plain `diff` compares with as it is"""


class DiffResultChangedItem(TypedDict):
    before: str
    after: str


class DiffResult(TypedDict):
    target: str
    url: str
    title: str
    id: str
    """Give it to `diff` as `since`"""
    navigated: bool
    added: list[str]
    removed: list[str]
    changed: list[DiffResultChangedItem]
    truncated: bool


class QueryParams(TypedDict):
    locator: FlowRepairProposeResultHints
    target: NotRequired[str]
    """The target; without it, the current one"""
    limit: NotRequired[int]


class QueryResult(TypedDict):
    total: float
    matches: list[FlowRepairPromptParamsCandidatesItem]


class ActParamsStepsItemClick(TypedDict):
    action: Literal["click"]
    locator: FlowRepairProposeResultHints
    timeout: NotRequired[float]
    """Seconds to wait for the element; 5 by default"""


class ActParamsStepsItemType(TypedDict):
    action: Literal["type"]
    locator: FlowRepairProposeResultHints
    text: str
    append: NotRequired[bool]
    """Keep what the field holds"""
    timeout: NotRequired[float]
    """Seconds to wait for the element; 5 by default"""


class ActParamsStepsItemPress(TypedDict):
    action: Literal["press"]
    key: str
    """Such as Enter, Escape or Control+a"""
    locator: NotRequired[FlowRepairProposeResultHints]
    """Focus this first"""
    timeout: NotRequired[float]
    """Seconds to wait for the element; 5 by default"""


class ActParamsStepsItemSelect(TypedDict):
    action: Literal["select"]
    locator: FlowRepairProposeResultHints
    option: str | list[str]
    """An option's text or value, or several"""
    timeout: NotRequired[float]
    """Seconds to wait for the element; 5 by default"""


class ActParamsStepsItemScroll(TypedDict):
    action: Literal["scroll"]
    locator: NotRequired[FlowRepairProposeResultHints]
    """Alone, it is brought into view"""
    to: NotRequired[Literal["top", "bottom"]]
    by: NotRequired[float]
    """Pixels down, or up if negative"""
    timeout: NotRequired[float]
    """Seconds to wait for the element; 5 by default"""


class ActParamsStepsItemNavigate(TypedDict):
    action: Literal["navigate"]
    url: str
    timeout: NotRequired[float]
    """Seconds to wait for the element; 5 by default"""


class ActParamsStepsItemWindow(TypedDict):
    action: Literal["window"]
    window: str
    """A window's id, or a part of its title or address"""
    timeout: NotRequired[float]
    """Seconds to wait for the element; 5 by default"""


class ActParamsStepsItemWait(TypedDict):
    action: Literal["wait"]
    locator: NotRequired[FlowRepairProposeResultHints]
    state: NotRequired[Literal["visible", "hidden", "enabled"]]
    """Of the locator; visible by default"""
    url: NotRequired[str]
    """Until the address contains this"""
    ms: NotRequired[int]
    """A plain pause"""
    timeout: NotRequired[float]
    """Seconds to wait for the element; 5 by default"""


class ActParamsStepsItemTypeCredential(TypedDict):
    action: Literal["type_credential"]
    locator: FlowRepairProposeResultHints
    name: str
    """A secret in the vault, which is typed only into a page of its own origin"""
    append: NotRequired[bool]
    """Keep what the field holds"""
    timeout: NotRequired[float]
    """Seconds to wait for the element; 5 by default"""


class ActParams(TypedDict):
    steps: list[ActParamsStepsItemClick | ActParamsStepsItemType | ActParamsStepsItemPress | ActParamsStepsItemSelect | ActParamsStepsItemScroll | ActParamsStepsItemNavigate | ActParamsStepsItemWindow | ActParamsStepsItemWait | ActParamsStepsItemTypeCredential]
    target: NotRequired[str]
    """The target; without it, the current one"""
    changes: NotRequired[bool]
    """Report what the steps changed in the page"""


class ActResultStepsItem(TypedDict):
    action: str
    element: NotRequired[FlowRepairPromptParamsCandidatesItem]
    secret: NotRequired[bool]


class ActResultChanges(TypedDict):
    navigated: bool
    added: list[str]
    removed: list[str]
    changed: list[DiffResultChangedItem]
    truncated: bool


class ActResult(TypedDict):
    target: str
    url: str
    title: str
    steps: list[ActResultStepsItem]
    changes: NotRequired[ActResultChanges]
    """As `diff` gives them. Missing if the page could not be read"""


class ScreenshotParams(TypedDict):
    target: NotRequired[str]
    """The target; without it, the current one"""
    marks: NotRequired[bool]
    """Number the controls, and list them"""


class ScreenshotResultMarksItem(TypedDict):
    ref: str
    role: str
    name: str
    text: NotRequired[str]
    value: NotRequired[str]
    url: NotRequired[str]
    test_id: NotRequired[str]
    states: NotRequired[list[str]]
    number: float


class ScreenshotResult(TypedDict):
    mime_type: Literal["image/png"]
    data: str
    """Base64"""
    width: float
    height: float
    marks: list[ScreenshotResultMarksItem]


class ScrapeParams(TypedDict):
    target: NotRequired[str]
    """The target; without it, the current one"""
    locator: NotRequired[FlowRepairProposeResultHints]
    """A table, a list or the repeated elements; by default the only table"""
    fields: NotRequired[dict[str, str]]
    """For each column, a CSS selector inside an element, with @attribute to read one: `a@href`"""
    schema: NotRequired[dict[str, Any] | str]
    """A JSON Schema of one row or of the list, or its file. `data` then has the rows with its types"""
    encoding: NotRequired[str]
    """The encoding of a file that is not UTF-8, such as windows-1251; without it, it is guessed"""
    format: NotRequired[Literal["json", "csv"]]
    limit: NotRequired[int]


class ScrapeResult(TypedDict):
    columns: list[str]
    rows: list[dict[str, str]]
    data: NotRequired[list[dict[str, Any]]]
    csv: NotRequired[str]
    truncated: bool


class ConsoleParams(TypedDict):
    target: NotRequired[str]
    """The target; without it, the current one"""
    level: NotRequired[Literal["debug", "info", "warning", "error"]]
    """The least level"""
    limit: NotRequired[int]


class ConsoleResultItem(TypedDict):
    time: str
    level: str
    text: str


ConsoleResult: TypeAlias = list[ConsoleResultItem]


class EvaluateParams(TypedDict):
    script: str
    """The last expression is the value; a promise is awaited"""
    target: NotRequired[str]
    """The target; without it, the current one"""
    timeout: NotRequired[float]
    """Seconds"""


class EvaluateResult(TypedDict):
    value: Any


class SessionsCallParams(TypedDict):
    session: str
    """It need not have been started"""
    method: Literal["observe", "diff", "query", "act", "screenshot", "scrape", "console"]
    params: NotRequired[dict[str, Any]]


SessionsCallResult: TypeAlias = Any


class AppsAddParams(TypedDict):
    target: str
    command: NotRequired[str]
    """A program, a command line or a project's folder"""
    cwd: NotRequired[str]
    """The folder that the command runs in; by default the user's home"""
    address: NotRequired[str]
    """The loopback debugging address of an app that is running"""
    window_url: NotRequired[str]
    """A regular expression for the address of the window to use"""


class AppsAddResult(TypedDict):
    name: str
    config_path: str
    windows: list[ObserveResultWindowsItem]
    selectors: dict[str, list[str]]
    """Empty if the window shows no composer"""


class WindowsParams(TypedDict):
    target: NotRequired[str]
    """The target; without it, the current one"""


WindowsResult: TypeAlias = list[ObserveResultWindowsItem]


class WindowsSwitchParams(TypedDict):
    window: str
    """A window's id, or a part of its title or address"""
    target: NotRequired[str]
    """The target; without it, the current one"""


WindowsSwitchResult: TypeAlias = list[ObserveResultWindowsItem]


class HelloParams(TypedDict):
    client: NotRequired[str]
    """The name that approvals and the audit log show"""
    protocol: NotRequired[int]
    """The protocol version that the client needs"""
    mode: NotRequired[Literal["safe", "standard", "trusted"]]
    """Without it, `standard`"""
    allow_read: NotRequired[list[str]]
    """Folders that `safe` mode reads without approval. Only in the first call"""
    trace: NotRequired[bool]
    """Send a `trace` notification for each call"""
    trace_screenshots: NotRequired[bool]
    """Give the trace of a screenshot, or of a call that acts in a pane, a base64 `png`"""


class HelloResult(TypedDict):
    protocol: float
    version: str
    mode: Literal["safe", "standard", "trusted"]
    dry_run: bool
    """Whether the whole app is in a dry run"""
    capabilities: list[str]
    export_folder: str
    """Where `safe` mode may write without approval"""
    limits: dict[str, float]


class HealthResult(TypedDict):
    ok: Literal[True]
    pid: float
    version: str
    uptime_s: float
    memory_mb: float
    """The main process's resident memory"""
    dry_run: bool
    capabilities: NotRequired[list[str]]
    """As in `hello`. Earlier versions leave it out"""


RpcDiscoverResult: TypeAlias = dict[str, Any]


class CancelParams(TypedDict):
    id: str | float


class CancelResult(TypedDict):
    cancelled: bool


class SubscribeParams(TypedDict):
    topics: NotRequired[list[Literal["panes", "replies", "blocks", "jobs", "snapshots", "console", "network"]]]
    target: NotRequired[str]
    """Only this target's events. Without it: every target, and the current one's snapshots"""
    deltas: NotRequired[bool]
    """Send `reply_text` as changes: `keep` so much of the last, then `text`"""
    interval_ms: NotRequired[int]
    """The pause between diffs"""


class SubscribeResult(TypedDict):
    subscription: str


class UnsubscribeParams(TypedDict):
    subscription: str


UnsubscribeResult: TypeAlias = dict[str, Any]


class AddParams(TypedDict):
    target: str
    url: str
    host: NotRequired[Literal["embedded", "browser"]]
    label: NotRequired[str]
    """The name that the window shows"""


class AddResult(TypedDict):
    name: str
    config_path: str
    selectors: dict[str, list[str]]


class TeachParams(TypedDict):
    target: NotRequired[str]
    """The target; without it, the current one"""


class TeachResult(TypedDict):
    target: str
    saved: bool
    config_path: str
    selectors: dict[str, list[str]]


class DoctorRepairParams(TypedDict):
    target: NotRequired[str]
    """The target; without it, the current one"""
    undo: NotRequired[bool]


DoctorRepairResultChangesItem = TypedDict("DoctorRepairResultChangesItem", {
    "part": str,
    "from": list[str],
    "to": list[str],
})


class DoctorRepairResult(TypedDict):
    target: str
    changes: list[DoctorRepairResultChangesItem]
    config_path: str
    record_path: str


class DoctorReportParams(TypedDict):
    target: NotRequired[str]
    """The target; without it, the current one"""


class DoctorReportResult(TypedDict):
    target: str
    path: str


class VerifyParams(TypedDict):
    target: NotRequired[str]
    """The target; without it, the current one"""


class VerifyResultChecksItem(TypedDict):
    ability: Literal["delivery", "ending", "markdown", "reopen", "attach", "stop", "models", "background", "selectors"]
    status: Literal["passed", "failed", "not_offered", "not_proved"]
    message: str
    parts: list[str]


class VerifyResult(TypedDict):
    time: str
    ok: bool
    not_proved: list[str]
    target: str
    prompts_sent: float
    checks: list[VerifyResultChecksItem]
    repairs: list[DoctorRepairResultChangesItem]
    report_path: NotRequired[str]


class VerifyRepairParams(TypedDict):
    target: NotRequired[str]
    """The target; without it, the current one"""


VerifyRepairResult: TypeAlias = DoctorRepairResult
