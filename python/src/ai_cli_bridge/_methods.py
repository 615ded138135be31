"""One typed function for each of the app's methods.

Made by `npm run docs` from the app's OpenRPC document. Change src/shared/methods instead.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from threading import Event
from typing import Any, Unpack, cast

from . import types as t

OnProgress = Callable[[dict[str, Any]], object]


class Methods(ABC):
    @abstractmethod
    def call(self, method: str, params: Mapping[str, Any] | None = None, *, on_progress: OnProgress | None = None, cancel: Event | None = None) -> Any: ...

    def open(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.OpenParams]) -> t.OpenResult:
        """Open a target, wait until it is signed in and ready, and make it the current one."""
        return cast(t.OpenResult, self.call("open", params, on_progress=on_progress, cancel=cancel))

    def load(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.LoadParams]) -> t.LoadResult:
        """Open a target's pane if it is closed, without waiting for it or making it the current one."""
        return cast(t.LoadResult, self.call("load", params, on_progress=on_progress, cancel=cancel))

    def close_pane(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.CloseParams]) -> t.CloseResult:
        """Close a pane and release its lock."""
        return cast(t.CloseResult, self.call("close", params, on_progress=on_progress, cancel=cancel))

    def panes(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None) -> t.PanesResult:
        """List the open panes."""
        return cast(t.PanesResult, self.call("panes", {}, on_progress=on_progress, cancel=cancel))

    def goto(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.GotoParams]) -> t.GotoResult:
        """Load a URL in a pane."""
        return cast(t.GotoResult, self.call("goto", params, on_progress=on_progress, cancel=cancel))

    def back(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.BackParams]) -> t.BackResult:
        """Go back one page in a pane."""
        return cast(t.BackResult, self.call("back", params, on_progress=on_progress, cancel=cancel))

    def reload(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.ReloadParams]) -> t.ReloadResult:
        """Reload a pane."""
        return cast(t.ReloadResult, self.call("reload", params, on_progress=on_progress, cancel=cancel))

    def new(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.NewParams]) -> t.NewResult:
        """Start a new conversation in a pane."""
        return cast(t.NewResult, self.call("new", params, on_progress=on_progress, cancel=cancel))

    def show(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.ShowParams]) -> t.ShowResult:
        """Bring the window forward, with a target's pane or its browser in view."""
        return cast(t.ShowResult, self.call("show", params, on_progress=on_progress, cancel=cancel))

    def quit(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None) -> t.QuitResult:
        """Close every pane and end the app."""
        return cast(t.QuitResult, self.call("quit", {}, on_progress=on_progress, cancel=cancel))

    def ask(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.AskParams]) -> t.AskResult:
        """Send a prompt to one or more targets, opening them if needed, and return each reply once it has ended."""
        return cast(t.AskResult, self.call("ask", params, on_progress=on_progress, cancel=cancel))

    def ask_detach(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.AskDetachParams]) -> t.AskDetachResult:
        """Start an `ask` in background panes, and return its job's id without waiting."""
        return cast(t.AskDetachResult, self.call("ask.detach", params, on_progress=on_progress, cancel=cancel))

    def send(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.SendParams]) -> t.SendResult:
        """Send a prompt in an open pane and wait for the reply."""
        return cast(t.SendResult, self.call("send", params, on_progress=on_progress, cancel=cancel))

    def wait(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.WaitParams]) -> t.WaitResult:
        """Return the reply in progress, or else the latest, once it has ended."""
        return cast(t.WaitResult, self.call("wait", params, on_progress=on_progress, cancel=cancel))

    def stop(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.StopParams]) -> t.StopResult:
        """Stop the reply in progress."""
        return cast(t.StopResult, self.call("stop", params, on_progress=on_progress, cancel=cancel))

    def models(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.ModelsParams]) -> t.ModelsResult:
        """List the models, effort levels and tools that a target offers, opening it if needed."""
        return cast(t.ModelsResult, self.call("models", params, on_progress=on_progress, cancel=cancel))

    def list(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.ListParams]) -> t.ListResult:
        """List the blocks of the open conversation."""
        return cast(t.ListResult, self.call("list", params, on_progress=on_progress, cancel=cancel))

    def extract(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.ExtractParams]) -> t.ExtractResult:
        """Return one block of the open conversation with its whole contents."""
        return cast(t.ExtractResult, self.call("extract", params, on_progress=on_progress, cancel=cancel))

    def extract_all(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.ExtractAllParams]) -> t.ExtractAllResult:
        """Save the whole open conversation as `export` does."""
        return cast(t.ExtractAllResult, self.call("extract.all", params, on_progress=on_progress, cancel=cancel))

    def reveal(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.RevealParams]) -> t.RevealResult:
        """Scroll a block of the open conversation into view."""
        return cast(t.RevealResult, self.call("reveal", params, on_progress=on_progress, cancel=cancel))

    def targets(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None) -> t.TargetsResult:
        """List the presets and the configured targets."""
        return cast(t.TargetsResult, self.call("targets", {}, on_progress=on_progress, cancel=cancel))

    def init(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.InitParams]) -> t.InitResult:
        """Create a target's config and profile folder, unless they exist."""
        return cast(t.InitResult, self.call("init", params, on_progress=on_progress, cancel=cancel))

    def config_get(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.ConfigGetParams]) -> t.ConfigGetResult:
        """Return a target's own config file, and its values with the preset and defaults applied."""
        return cast(t.ConfigGetResult, self.call("config.get", params, on_progress=on_progress, cancel=cancel))

    def config_set(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.ConfigSetParams]) -> t.ConfigSetResult:
        """Replace a target's config file. An invalid one is refused, with `details.problems` as `{key, message}`."""
        return cast(t.ConfigSetResult, self.call("config.set", params, on_progress=on_progress, cancel=cancel))

    def sign_out(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.SignOutParams]) -> t.SignOutResult:
        """Close a target's pane and delete its cookies and site data."""
        return cast(t.SignOutResult, self.call("sign_out", params, on_progress=on_progress, cancel=cancel))

    def remove(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.RemoveParams]) -> t.RemoveResult:
        """Delete a target's config, profile, learned data, logs and screenshots. Its archived conversations stay."""
        return cast(t.RemoveResult, self.call("remove", params, on_progress=on_progress, cancel=cancel))

    def presets_export(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.PresetsExportParams]) -> t.PresetsExportResult:
        """Return a target's repairs as a fix that can be shared, without personal text or permissions."""
        return cast(t.PresetsExportResult, self.call("presets.export", params, on_progress=on_progress, cancel=cancel))

    def presets_preview(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.PresetsPreviewParams]) -> t.PresetsPreviewResult:
        """Read a fix from a file or an address, check it, and return it with what it would change."""
        return cast(t.PresetsPreviewResult, self.call("presets.preview", params, on_progress=on_progress, cancel=cancel))

    def presets_install(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.PresetsInstallParams]) -> t.PresetsInstallResult:
        """Write a fix into a target's config. It is refused if it changes an address or a permission unasked."""
        return cast(t.PresetsInstallResult, self.call("presets.install", params, on_progress=on_progress, cancel=cancel))

    def presets_undo(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.PresetsUndoParams]) -> t.PresetsUndoResult:
        """Take back the latest fix that was installed for a target."""
        return cast(t.PresetsUndoResult, self.call("presets.undo", params, on_progress=on_progress, cancel=cancel))

    def status(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.StatusParams]) -> t.StatusResult:
        """Report on the app and its open panes."""
        return cast(t.StatusResult, self.call("status", params, on_progress=on_progress, cancel=cancel))

    def doctor(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.DoctorParams]) -> t.DoctorResult:
        """Check an open target's config, profile, lock, page and selectors."""
        return cast(t.DoctorResult, self.call("doctor", params, on_progress=on_progress, cancel=cancel))

    def doctor_startup(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.DoctorStartupParams]) -> t.DoctorStartupResult:
        """Check the runtime, the display, the folders' permissions and every config."""
        return cast(t.DoctorStartupResult, self.call("doctor.startup", params, on_progress=on_progress, cancel=cancel))

    def history_list(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.HistoryListParams]) -> t.HistoryListResult:
        """List archived conversations, newest first."""
        return cast(t.HistoryListResult, self.call("history.list", params, on_progress=on_progress, cancel=cancel))

    def history_search(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.HistorySearchParams]) -> t.HistorySearchResult:
        """Search the archive, best match first, one entry a conversation."""
        return cast(t.HistorySearchResult, self.call("history.search", params, on_progress=on_progress, cancel=cancel))

    def history_show(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.HistoryShowParams]) -> t.HistoryShowResult:
        """Return an archived conversation with every version of its turns."""
        return cast(t.HistoryShowResult, self.call("history.show", params, on_progress=on_progress, cancel=cancel))

    def history_mark(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.HistoryMarkParams]) -> t.HistoryMarkResult:
        """Star or tag archived conversations, or take a star or tags off."""
        return cast(t.HistoryMarkResult, self.call("history.mark", params, on_progress=on_progress, cancel=cancel))

    def history_tags(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None) -> t.HistoryTagsResult:
        """List the tags in use."""
        return cast(t.HistoryTagsResult, self.call("history.tags", {}, on_progress=on_progress, cancel=cancel))

    def history_delete(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.HistoryDeleteParams]) -> t.HistoryDeleteResult:
        """Delete conversations, their text in the index, and files that nothing else uses."""
        return cast(t.HistoryDeleteResult, self.call("history.delete", params, on_progress=on_progress, cancel=cancel))

    def history_notice(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None) -> t.HistoryNoticeResult:
        """Say how the archive was last repaired or replaced, or null if the person has seen that."""
        return cast(t.HistoryNoticeResult, self.call("history.notice", {}, on_progress=on_progress, cancel=cancel))

    def history_dismiss_notice(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None) -> t.HistoryDismissNoticeResult:
        """Mark the archive's notice as seen."""
        return cast(t.HistoryDismissNoticeResult, self.call("history.dismiss_notice", {}, on_progress=on_progress, cancel=cancel))

    def export(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.ExportParams]) -> t.ExportResult:
        """Write conversations to a folder, with their code, artifacts and images as files."""
        return cast(t.ExportResult, self.call("export", params, on_progress=on_progress, cancel=cancel))

    def backup(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.BackupParams]) -> t.BackupResult:
        """Write the whole archive to one file, which import merges. It holds no sign-in."""
        return cast(t.BackupResult, self.call("backup", params, on_progress=on_progress, cancel=cancel))

    def import_(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.ImportParams]) -> t.ImportResult:
        """Merge official data exports, a backup or a JSON export of ours into the archive."""
        return cast(t.ImportResult, self.call("import", params, on_progress=on_progress, cancel=cancel))

    def mirror(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.MirrorParams]) -> t.MirrorResult:
        """Bring a folder of Markdown notes up to date with the archive, keeping what the person wrote in them."""
        return cast(t.MirrorResult, self.call("mirror", params, on_progress=on_progress, cancel=cancel))

    def mirror_stop(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.MirrorStopParams]) -> t.MirrorStopResult:
        """Stop keeping a notes folder current. Its notes stay."""
        return cast(t.MirrorStopResult, self.call("mirror.stop", params, on_progress=on_progress, cancel=cancel))

    def mirror_list(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None) -> t.MirrorListResult:
        """List the notes folders that are kept current."""
        return cast(t.MirrorListResult, self.call("mirror.list", {}, on_progress=on_progress, cancel=cancel))

    def jobs_list(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.JobsListParams]) -> t.JobsListResult:
        """List the running and recent rounds, imports, exports, syncs, batches and flows, the newest first."""
        return cast(t.JobsListResult, self.call("jobs.list", params, on_progress=on_progress, cancel=cancel))

    def jobs_wait(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.JobsWaitParams]) -> t.JobsWaitResult:
        """Wait for a job, or a session's latest round. A reply that was lost sight of is looked up, never resent."""
        return cast(t.JobsWaitResult, self.call("jobs.wait", params, on_progress=on_progress, cancel=cancel))

    def jobs_stop(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.JobsStopParams]) -> t.JobsStopResult:
        """Stop a job, or a session's running rounds, and wait until it has ended."""
        return cast(t.JobsStopResult, self.call("jobs.stop", params, on_progress=on_progress, cancel=cancel))

    def jobs_cancel(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.JobsCancelParams]) -> t.JobsCancelResult:
        """Cancel a running job; what it has finished stays."""
        return cast(t.JobsCancelResult, self.call("jobs.cancel", params, on_progress=on_progress, cancel=cancel))

    def sessions_list(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None) -> t.SessionsListResult:
        """List the sessions, the latest used first."""
        return cast(t.SessionsListResult, self.call("sessions.list", {}, on_progress=on_progress, cancel=cancel))

    def sessions_show(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.SessionsShowParams]) -> t.SessionsShowResult:
        """Return a session with each of its rounds."""
        return cast(t.SessionsShowResult, self.call("sessions.show", params, on_progress=on_progress, cancel=cancel))

    def sessions_delete(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.SessionsDeleteParams]) -> t.SessionsDeleteResult:
        """Delete a session and its rounds. Its conversations stay on their sites and in the archive."""
        return cast(t.SessionsDeleteResult, self.call("sessions.delete", params, on_progress=on_progress, cancel=cancel))

    def sessions_reset(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.SessionsResetParams]) -> t.SessionsResetResult:
        """Have a session's next prompt start a new conversation."""
        return cast(t.SessionsResetResult, self.call("sessions.reset", params, on_progress=on_progress, cancel=cancel))

    def templates_list(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None) -> t.TemplatesListResult:
        """List the saved prompts."""
        return cast(t.TemplatesListResult, self.call("templates.list", {}, on_progress=on_progress, cancel=cancel))

    def ask_preview(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.AskPreviewParams]) -> t.AskPreviewResult:
        """Put a prompt together from its template and files, and send nothing."""
        return cast(t.AskPreviewResult, self.call("ask.preview", params, on_progress=on_progress, cancel=cancel))

    def templates_edit(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.TemplatesEditParams]) -> t.TemplatesEditResult:
        """Return the person's own file for a template, making it if need be."""
        return cast(t.TemplatesEditResult, self.call("templates.edit", params, on_progress=on_progress, cancel=cancel))

    def sync(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.SyncParams]) -> t.SyncResult:
        """Archive each conversation in a site's sidebar, in a second pane, skipping those already held."""
        return cast(t.SyncResult, self.call("sync", params, on_progress=on_progress, cancel=cancel))

    def sync_targets(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.SyncTargetsParams]) -> t.SyncTargetsResult:
        """List the targets to sync: those named, or else all that are in use and keep a history."""
        return cast(t.SyncTargetsResult, self.call("sync.targets", params, on_progress=on_progress, cancel=cancel))

    def sign_in(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.SignInParams]) -> t.SignInResult:
        """Start the installed browser with nothing attached for the person to sign in, and once they close it, open the target there and keep it on the browser host."""
        return cast(t.SignInResult, self.call("sign_in", params, on_progress=on_progress, cancel=cancel))

    def batch_check(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.BatchCheckParams]) -> t.BatchCheckResult:
        """Return the prompts that a batch would send, or with a flow each row's variables."""
        return cast(t.BatchCheckResult, self.call("batch.check", params, on_progress=on_progress, cancel=cancel))

    def batch(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.BatchParams]) -> t.BatchResult:
        """Send each row of a file to each target in a fresh conversation, or resume doing so."""
        return cast(t.BatchResult, self.call("batch", params, on_progress=on_progress, cancel=cancel))

    def run(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.RunParams]) -> t.RunResult:
        """Run flows, or replay traces, after checking them all."""
        return cast(t.RunResult, self.call("run", params, on_progress=on_progress, cancel=cancel))

    def run_show(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.RunShowParams]) -> t.RunShowResult:
        """Return the flows of a recent or running job with each step's result, but without their variables."""
        return cast(t.RunShowResult, self.call("run.show", params, on_progress=on_progress, cancel=cancel))

    def run_screenshot(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.RunScreenshotParams]) -> t.RunScreenshotResult:
        """Return the screenshot that a step's result names, as a base64 PNG."""
        return cast(t.RunScreenshotResult, self.call("run.screenshot", params, on_progress=on_progress, cancel=cancel))

    def record(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.RecordParams]) -> t.RecordResult:
        """Turn what the person does in a pane into a flow; returns when `record.stop` is called or the pane closes."""
        return cast(t.RecordResult, self.call("record", params, on_progress=on_progress, cancel=cancel))

    def record_stop(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.RecordStopParams]) -> t.RecordStopResult:
        """End the recording in a pane."""
        return cast(t.RecordStopResult, self.call("record.stop", params, on_progress=on_progress, cancel=cancel))

    def flows_list(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None) -> t.FlowsListResult:
        """List the saved flows."""
        return cast(t.FlowsListResult, self.call("flows.list", {}, on_progress=on_progress, cancel=cancel))

    def flows_read(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.FlowsReadParams]) -> t.FlowsReadResult:
        """Return a saved flow's text."""
        return cast(t.FlowsReadResult, self.call("flows.read", params, on_progress=on_progress, cancel=cancel))

    def flows_check(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.FlowsCheckParams]) -> t.FlowsCheckResult:
        """Check a flow's text as if it were saved under this name, and say what a run of it needs."""
        return cast(t.FlowsCheckResult, self.call("flows.check", params, on_progress=on_progress, cancel=cancel))

    def flows_save(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.FlowsSaveParams]) -> t.FlowsSaveResult:
        """Save a flow, faulty or not."""
        return cast(t.FlowsSaveResult, self.call("flows.save", params, on_progress=on_progress, cancel=cancel))

    def flows_delete(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.FlowsDeleteParams]) -> t.FlowsDeleteResult:
        """Delete a saved flow."""
        return cast(t.FlowsDeleteResult, self.call("flows.delete", params, on_progress=on_progress, cancel=cancel))

    def flows_runs(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.FlowsRunsParams]) -> t.FlowsRunsResult:
        """List a saved flow's recent runs, the newest first. `run.show` has their steps."""
        return cast(t.FlowsRunsResult, self.call("flows.runs", params, on_progress=on_progress, cancel=cancel))

    def flows_vocabulary(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None) -> t.FlowsVocabularyResult:
        """List the keys that a flow can have, for an editor's completion."""
        return cast(t.FlowsVocabularyResult, self.call("flows.vocabulary", {}, on_progress=on_progress, cancel=cancel))

    def schedules_list(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None) -> t.SchedulesListResult:
        """List the schedules, each with its next time and its last run."""
        return cast(t.SchedulesListResult, self.call("schedules.list", {}, on_progress=on_progress, cancel=cancel))

    def schedules_add(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.SchedulesAddParams]) -> t.SchedulesAddResult:
        """Run a flow or a template at cron times, in background panes, while the app runs."""
        return cast(t.SchedulesAddResult, self.call("schedules.add", params, on_progress=on_progress, cancel=cancel))

    def schedules_pause(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.SchedulesPauseParams]) -> t.SchedulesPauseResult:
        """Pause or resume a schedule. The times that pass meanwhile are not made up for."""
        return cast(t.SchedulesPauseResult, self.call("schedules.pause", params, on_progress=on_progress, cancel=cancel))

    def schedules_run(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.SchedulesRunParams]) -> t.SchedulesRunResult:
        """Run a schedule now, and return once the run has ended."""
        return cast(t.SchedulesRunResult, self.call("schedules.run", params, on_progress=on_progress, cancel=cancel))

    def schedules_delete(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.SchedulesDeleteParams]) -> t.SchedulesDeleteResult:
        """Delete a schedule, and stop its run if there is one."""
        return cast(t.SchedulesDeleteResult, self.call("schedules.delete", params, on_progress=on_progress, cancel=cancel))

    def draft_prompt(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.DraftPromptParams]) -> t.DraftPromptResult:
        """Return the prompt that asks a model for a flow, with a snapshot of a target's page."""
        return cast(t.DraftPromptResult, self.call("draft.prompt", params, on_progress=on_progress, cancel=cancel))

    def draft_check(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.DraftCheckParams]) -> t.DraftCheckResult:
        """Take a flow from a model's reply, and check it and each of its elements against the page."""
        return cast(t.DraftCheckResult, self.call("draft.check", params, on_progress=on_progress, cancel=cancel))

    def flow_repair_prompt(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.FlowRepairPromptParams]) -> t.FlowRepairPromptResult:
        """Return the prompt that asks a model which candidate a failed step meant."""
        return cast(t.FlowRepairPromptResult, self.call("flow_repair.prompt", params, on_progress=on_progress, cancel=cancel))

    def flow_repair_propose(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.FlowRepairProposeParams]) -> t.FlowRepairProposeResult:
        """Turn a model's reply into hints that name one of a failed step's candidates, and return the diff."""
        return cast(t.FlowRepairProposeResult, self.call("flow_repair.propose", params, on_progress=on_progress, cancel=cancel))

    def flow_repair_apply(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.FlowRepairApplyParams]) -> t.FlowRepairApplyResult:
        """Give a step the hints that were proposed, and record the change."""
        return cast(t.FlowRepairApplyResult, self.call("flow_repair.apply", params, on_progress=on_progress, cancel=cancel))

    def flow_repair_undo(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.FlowRepairUndoParams]) -> t.FlowRepairUndoResult:
        """Take back a flow's latest repair."""
        return cast(t.FlowRepairUndoResult, self.call("flow_repair.undo", params, on_progress=on_progress, cancel=cancel))

    def flow_repair_list(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.FlowRepairListParams]) -> t.FlowRepairListResult:
        """List a flow's repairs, the oldest first."""
        return cast(t.FlowRepairListResult, self.call("flow_repair.list", params, on_progress=on_progress, cancel=cancel))

    def vault_status(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None) -> t.VaultStatusResult:
        """Say whether there is a vault, and whether it is locked."""
        return cast(t.VaultStatusResult, self.call("vault.status", {}, on_progress=on_progress, cancel=cancel))

    def vault_init(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.VaultInitParams]) -> t.VaultInitResult:
        """Create the vault under a master password."""
        return cast(t.VaultInitResult, self.call("vault.init", params, on_progress=on_progress, cancel=cancel))

    def vault_unlock(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.VaultUnlockParams]) -> t.VaultUnlockResult:
        """Unlock the vault until it has been idle for 15 minutes."""
        return cast(t.VaultUnlockResult, self.call("vault.unlock", params, on_progress=on_progress, cancel=cancel))

    def vault_lock(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None) -> t.VaultLockResult:
        """Lock the vault."""
        return cast(t.VaultLockResult, self.call("vault.lock", {}, on_progress=on_progress, cancel=cancel))

    def vault_list(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.VaultListParams]) -> t.VaultListResult:
        """List the credentials' names and origins."""
        return cast(t.VaultListResult, self.call("vault.list", params, on_progress=on_progress, cancel=cancel))

    def vault_add(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.VaultAddParams]) -> t.VaultAddResult:
        """Save a secret that flows may type into pages of one origin."""
        return cast(t.VaultAddResult, self.call("vault.add", params, on_progress=on_progress, cancel=cancel))

    def vault_delete(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.VaultDeleteParams]) -> t.VaultDeleteResult:
        """Delete a credential."""
        return cast(t.VaultDeleteResult, self.call("vault.delete", params, on_progress=on_progress, cancel=cancel))

    def observe(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.ObserveParams]) -> t.ObserveResult:
        """Take an accessibility snapshot of a pane, with a ref for each element."""
        return cast(t.ObserveResult, self.call("observe", params, on_progress=on_progress, cancel=cancel))

    def diff(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.DiffParams]) -> t.DiffResult:
        """Report what changed in a pane since a snapshot."""
        return cast(t.DiffResult, self.call("diff", params, on_progress=on_progress, cancel=cancel))

    def query(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.QueryParams]) -> t.QueryResult:
        """Find elements by ref, role and name, label, text, test id, CSS or XPath."""
        return cast(t.QueryResult, self.call("query", params, on_progress=on_progress, cancel=cancel))

    def act(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.ActParams]) -> t.ActResult:
        """Run steps in a pane with nothing interleaved, stopping at the first that fails."""
        return cast(t.ActResult, self.call("act", params, on_progress=on_progress, cancel=cancel))

    def screenshot(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.ScreenshotParams]) -> t.ScreenshotResult:
        """Take a picture of what a pane shows."""
        return cast(t.ScreenshotResult, self.call("screenshot", params, on_progress=on_progress, cancel=cancel))

    def scrape(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.ScrapeParams]) -> t.ScrapeResult:
        """Turn a table, or repeated elements, into rows."""
        return cast(t.ScrapeResult, self.call("scrape", params, on_progress=on_progress, cancel=cancel))

    def console(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.ConsoleParams]) -> t.ConsoleResult:
        """Read a pane's latest console messages, oldest first."""
        return cast(t.ConsoleResult, self.call("console", params, on_progress=on_progress, cancel=cancel))

    def evaluate(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.EvaluateParams]) -> t.EvaluateResult:
        """Run JavaScript in a pane's page, and return its value as JSON."""
        return cast(t.EvaluateResult, self.call("evaluate", params, on_progress=on_progress, cancel=cancel))

    def sessions_call(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.SessionsCallParams]) -> t.SessionsCallResult:
        """Call a method in a session's background pane, which then stays open for this connection. Modes and dry runs treat that call as if it had been made directly."""
        return cast(t.SessionsCallResult, self.call("sessions.call", params, on_progress=on_progress, cancel=cancel))

    def apps_add(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.AppsAddParams]) -> t.AppsAddResult:
        """Add a desktop app built on Electron, and open it. It looks for a composer, and sends nothing."""
        return cast(t.AppsAddResult, self.call("apps.add", params, on_progress=on_progress, cancel=cancel))

    def windows(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.WindowsParams]) -> t.WindowsResult:
        """List a desktop app's windows."""
        return cast(t.WindowsResult, self.call("windows", params, on_progress=on_progress, cancel=cancel))

    def windows_switch(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.WindowsSwitchParams]) -> t.WindowsSwitchResult:
        """Have a desktop app's target work on another of its windows."""
        return cast(t.WindowsSwitchResult, self.call("windows.switch", params, on_progress=on_progress, cancel=cancel))

    def hello(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.HelloParams]) -> t.HelloResult:
        """Name the connection and choose its mode. Once a call has been made, the mode can only tighten."""
        return cast(t.HelloResult, self.call("hello", params, on_progress=on_progress, cancel=cancel))

    def health(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None) -> t.HealthResult:
        """Answer at once, without touching a pane or the archive."""
        return cast(t.HealthResult, self.call("health", {}, on_progress=on_progress, cancel=cancel))

    def rpc_discover(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None) -> t.RpcDiscoverResult:
        """Describe every method as an OpenRPC document."""
        return cast(t.RpcDiscoverResult, self.call("rpc.discover", {}, on_progress=on_progress, cancel=cancel))

    def add(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.AddParams]) -> t.AddResult:
        """Add a chat site by its address. It finds the composer, sends nothing, and learns from the first prompt."""
        return cast(t.AddResult, self.call("add", params, on_progress=on_progress, cancel=cancel))

    def teach(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.TeachParams]) -> t.TeachResult:
        """Have the person point at the composer, Send, a prompt and a reply in the pane, and save the selectors."""
        return cast(t.TeachResult, self.call("teach", params, on_progress=on_progress, cancel=cancel))

    def doctor_repair(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.DoctorRepairParams]) -> t.DoctorRepairResult:
        """Write the selectors that fallbacks have found into the config, or undo the latest repair."""
        return cast(t.DoctorRepairResult, self.call("doctor.repair", params, on_progress=on_progress, cancel=cancel))

    def doctor_report(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.DoctorReportParams]) -> t.DoctorReportResult:
        """Write the page's structure to logs/, with all text, addresses and ids removed, for a bug report."""
        return cast(t.DoctorReportResult, self.call("doctor.report", params, on_progress=on_progress, cancel=cancel))

    def verify(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.VerifyParams]) -> t.VerifyResult:
        """Send up to 4 short prompts to try each of a target's abilities, and record the date."""
        return cast(t.VerifyResult, self.call("verify", params, on_progress=on_progress, cancel=cancel))

    def verify_repair(self, *, on_progress: OnProgress | None = None, cancel: Event | None = None, **params: Unpack[t.VerifyRepairParams]) -> t.VerifyRepairResult:
        """Write the selectors that the latest `verify` found into the config. `doctor.repair` can undo it."""
        return cast(t.VerifyRepairResult, self.call("verify.repair", params, on_progress=on_progress, cancel=cancel))


class AsyncMethods(ABC):
    @abstractmethod
    async def call(self, method: str, params: Mapping[str, Any] | None = None, *, on_progress: OnProgress | None = None) -> Any: ...

    async def open(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.OpenParams]) -> t.OpenResult:
        """Open a target, wait until it is signed in and ready, and make it the current one."""
        return cast(t.OpenResult, await self.call("open", params, on_progress=on_progress))

    async def load(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.LoadParams]) -> t.LoadResult:
        """Open a target's pane if it is closed, without waiting for it or making it the current one."""
        return cast(t.LoadResult, await self.call("load", params, on_progress=on_progress))

    async def close_pane(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.CloseParams]) -> t.CloseResult:
        """Close a pane and release its lock."""
        return cast(t.CloseResult, await self.call("close", params, on_progress=on_progress))

    async def panes(self, *, on_progress: OnProgress | None = None) -> t.PanesResult:
        """List the open panes."""
        return cast(t.PanesResult, await self.call("panes", {}, on_progress=on_progress))

    async def goto(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.GotoParams]) -> t.GotoResult:
        """Load a URL in a pane."""
        return cast(t.GotoResult, await self.call("goto", params, on_progress=on_progress))

    async def back(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.BackParams]) -> t.BackResult:
        """Go back one page in a pane."""
        return cast(t.BackResult, await self.call("back", params, on_progress=on_progress))

    async def reload(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.ReloadParams]) -> t.ReloadResult:
        """Reload a pane."""
        return cast(t.ReloadResult, await self.call("reload", params, on_progress=on_progress))

    async def new(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.NewParams]) -> t.NewResult:
        """Start a new conversation in a pane."""
        return cast(t.NewResult, await self.call("new", params, on_progress=on_progress))

    async def show(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.ShowParams]) -> t.ShowResult:
        """Bring the window forward, with a target's pane or its browser in view."""
        return cast(t.ShowResult, await self.call("show", params, on_progress=on_progress))

    async def quit(self, *, on_progress: OnProgress | None = None) -> t.QuitResult:
        """Close every pane and end the app."""
        return cast(t.QuitResult, await self.call("quit", {}, on_progress=on_progress))

    async def ask(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.AskParams]) -> t.AskResult:
        """Send a prompt to one or more targets, opening them if needed, and return each reply once it has ended."""
        return cast(t.AskResult, await self.call("ask", params, on_progress=on_progress))

    async def ask_detach(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.AskDetachParams]) -> t.AskDetachResult:
        """Start an `ask` in background panes, and return its job's id without waiting."""
        return cast(t.AskDetachResult, await self.call("ask.detach", params, on_progress=on_progress))

    async def send(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.SendParams]) -> t.SendResult:
        """Send a prompt in an open pane and wait for the reply."""
        return cast(t.SendResult, await self.call("send", params, on_progress=on_progress))

    async def wait(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.WaitParams]) -> t.WaitResult:
        """Return the reply in progress, or else the latest, once it has ended."""
        return cast(t.WaitResult, await self.call("wait", params, on_progress=on_progress))

    async def stop(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.StopParams]) -> t.StopResult:
        """Stop the reply in progress."""
        return cast(t.StopResult, await self.call("stop", params, on_progress=on_progress))

    async def models(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.ModelsParams]) -> t.ModelsResult:
        """List the models, effort levels and tools that a target offers, opening it if needed."""
        return cast(t.ModelsResult, await self.call("models", params, on_progress=on_progress))

    async def list(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.ListParams]) -> t.ListResult:
        """List the blocks of the open conversation."""
        return cast(t.ListResult, await self.call("list", params, on_progress=on_progress))

    async def extract(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.ExtractParams]) -> t.ExtractResult:
        """Return one block of the open conversation with its whole contents."""
        return cast(t.ExtractResult, await self.call("extract", params, on_progress=on_progress))

    async def extract_all(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.ExtractAllParams]) -> t.ExtractAllResult:
        """Save the whole open conversation as `export` does."""
        return cast(t.ExtractAllResult, await self.call("extract.all", params, on_progress=on_progress))

    async def reveal(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.RevealParams]) -> t.RevealResult:
        """Scroll a block of the open conversation into view."""
        return cast(t.RevealResult, await self.call("reveal", params, on_progress=on_progress))

    async def targets(self, *, on_progress: OnProgress | None = None) -> t.TargetsResult:
        """List the presets and the configured targets."""
        return cast(t.TargetsResult, await self.call("targets", {}, on_progress=on_progress))

    async def init(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.InitParams]) -> t.InitResult:
        """Create a target's config and profile folder, unless they exist."""
        return cast(t.InitResult, await self.call("init", params, on_progress=on_progress))

    async def config_get(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.ConfigGetParams]) -> t.ConfigGetResult:
        """Return a target's own config file, and its values with the preset and defaults applied."""
        return cast(t.ConfigGetResult, await self.call("config.get", params, on_progress=on_progress))

    async def config_set(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.ConfigSetParams]) -> t.ConfigSetResult:
        """Replace a target's config file. An invalid one is refused, with `details.problems` as `{key, message}`."""
        return cast(t.ConfigSetResult, await self.call("config.set", params, on_progress=on_progress))

    async def sign_out(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.SignOutParams]) -> t.SignOutResult:
        """Close a target's pane and delete its cookies and site data."""
        return cast(t.SignOutResult, await self.call("sign_out", params, on_progress=on_progress))

    async def remove(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.RemoveParams]) -> t.RemoveResult:
        """Delete a target's config, profile, learned data, logs and screenshots. Its archived conversations stay."""
        return cast(t.RemoveResult, await self.call("remove", params, on_progress=on_progress))

    async def presets_export(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.PresetsExportParams]) -> t.PresetsExportResult:
        """Return a target's repairs as a fix that can be shared, without personal text or permissions."""
        return cast(t.PresetsExportResult, await self.call("presets.export", params, on_progress=on_progress))

    async def presets_preview(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.PresetsPreviewParams]) -> t.PresetsPreviewResult:
        """Read a fix from a file or an address, check it, and return it with what it would change."""
        return cast(t.PresetsPreviewResult, await self.call("presets.preview", params, on_progress=on_progress))

    async def presets_install(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.PresetsInstallParams]) -> t.PresetsInstallResult:
        """Write a fix into a target's config. It is refused if it changes an address or a permission unasked."""
        return cast(t.PresetsInstallResult, await self.call("presets.install", params, on_progress=on_progress))

    async def presets_undo(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.PresetsUndoParams]) -> t.PresetsUndoResult:
        """Take back the latest fix that was installed for a target."""
        return cast(t.PresetsUndoResult, await self.call("presets.undo", params, on_progress=on_progress))

    async def status(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.StatusParams]) -> t.StatusResult:
        """Report on the app and its open panes."""
        return cast(t.StatusResult, await self.call("status", params, on_progress=on_progress))

    async def doctor(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.DoctorParams]) -> t.DoctorResult:
        """Check an open target's config, profile, lock, page and selectors."""
        return cast(t.DoctorResult, await self.call("doctor", params, on_progress=on_progress))

    async def doctor_startup(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.DoctorStartupParams]) -> t.DoctorStartupResult:
        """Check the runtime, the display, the folders' permissions and every config."""
        return cast(t.DoctorStartupResult, await self.call("doctor.startup", params, on_progress=on_progress))

    async def history_list(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.HistoryListParams]) -> t.HistoryListResult:
        """List archived conversations, newest first."""
        return cast(t.HistoryListResult, await self.call("history.list", params, on_progress=on_progress))

    async def history_search(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.HistorySearchParams]) -> t.HistorySearchResult:
        """Search the archive, best match first, one entry a conversation."""
        return cast(t.HistorySearchResult, await self.call("history.search", params, on_progress=on_progress))

    async def history_show(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.HistoryShowParams]) -> t.HistoryShowResult:
        """Return an archived conversation with every version of its turns."""
        return cast(t.HistoryShowResult, await self.call("history.show", params, on_progress=on_progress))

    async def history_mark(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.HistoryMarkParams]) -> t.HistoryMarkResult:
        """Star or tag archived conversations, or take a star or tags off."""
        return cast(t.HistoryMarkResult, await self.call("history.mark", params, on_progress=on_progress))

    async def history_tags(self, *, on_progress: OnProgress | None = None) -> t.HistoryTagsResult:
        """List the tags in use."""
        return cast(t.HistoryTagsResult, await self.call("history.tags", {}, on_progress=on_progress))

    async def history_delete(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.HistoryDeleteParams]) -> t.HistoryDeleteResult:
        """Delete conversations, their text in the index, and files that nothing else uses."""
        return cast(t.HistoryDeleteResult, await self.call("history.delete", params, on_progress=on_progress))

    async def history_notice(self, *, on_progress: OnProgress | None = None) -> t.HistoryNoticeResult:
        """Say how the archive was last repaired or replaced, or null if the person has seen that."""
        return cast(t.HistoryNoticeResult, await self.call("history.notice", {}, on_progress=on_progress))

    async def history_dismiss_notice(self, *, on_progress: OnProgress | None = None) -> t.HistoryDismissNoticeResult:
        """Mark the archive's notice as seen."""
        return cast(t.HistoryDismissNoticeResult, await self.call("history.dismiss_notice", {}, on_progress=on_progress))

    async def export(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.ExportParams]) -> t.ExportResult:
        """Write conversations to a folder, with their code, artifacts and images as files."""
        return cast(t.ExportResult, await self.call("export", params, on_progress=on_progress))

    async def backup(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.BackupParams]) -> t.BackupResult:
        """Write the whole archive to one file, which import merges. It holds no sign-in."""
        return cast(t.BackupResult, await self.call("backup", params, on_progress=on_progress))

    async def import_(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.ImportParams]) -> t.ImportResult:
        """Merge official data exports, a backup or a JSON export of ours into the archive."""
        return cast(t.ImportResult, await self.call("import", params, on_progress=on_progress))

    async def mirror(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.MirrorParams]) -> t.MirrorResult:
        """Bring a folder of Markdown notes up to date with the archive, keeping what the person wrote in them."""
        return cast(t.MirrorResult, await self.call("mirror", params, on_progress=on_progress))

    async def mirror_stop(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.MirrorStopParams]) -> t.MirrorStopResult:
        """Stop keeping a notes folder current. Its notes stay."""
        return cast(t.MirrorStopResult, await self.call("mirror.stop", params, on_progress=on_progress))

    async def mirror_list(self, *, on_progress: OnProgress | None = None) -> t.MirrorListResult:
        """List the notes folders that are kept current."""
        return cast(t.MirrorListResult, await self.call("mirror.list", {}, on_progress=on_progress))

    async def jobs_list(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.JobsListParams]) -> t.JobsListResult:
        """List the running and recent rounds, imports, exports, syncs, batches and flows, the newest first."""
        return cast(t.JobsListResult, await self.call("jobs.list", params, on_progress=on_progress))

    async def jobs_wait(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.JobsWaitParams]) -> t.JobsWaitResult:
        """Wait for a job, or a session's latest round. A reply that was lost sight of is looked up, never resent."""
        return cast(t.JobsWaitResult, await self.call("jobs.wait", params, on_progress=on_progress))

    async def jobs_stop(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.JobsStopParams]) -> t.JobsStopResult:
        """Stop a job, or a session's running rounds, and wait until it has ended."""
        return cast(t.JobsStopResult, await self.call("jobs.stop", params, on_progress=on_progress))

    async def jobs_cancel(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.JobsCancelParams]) -> t.JobsCancelResult:
        """Cancel a running job; what it has finished stays."""
        return cast(t.JobsCancelResult, await self.call("jobs.cancel", params, on_progress=on_progress))

    async def sessions_list(self, *, on_progress: OnProgress | None = None) -> t.SessionsListResult:
        """List the sessions, the latest used first."""
        return cast(t.SessionsListResult, await self.call("sessions.list", {}, on_progress=on_progress))

    async def sessions_show(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.SessionsShowParams]) -> t.SessionsShowResult:
        """Return a session with each of its rounds."""
        return cast(t.SessionsShowResult, await self.call("sessions.show", params, on_progress=on_progress))

    async def sessions_delete(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.SessionsDeleteParams]) -> t.SessionsDeleteResult:
        """Delete a session and its rounds. Its conversations stay on their sites and in the archive."""
        return cast(t.SessionsDeleteResult, await self.call("sessions.delete", params, on_progress=on_progress))

    async def sessions_reset(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.SessionsResetParams]) -> t.SessionsResetResult:
        """Have a session's next prompt start a new conversation."""
        return cast(t.SessionsResetResult, await self.call("sessions.reset", params, on_progress=on_progress))

    async def templates_list(self, *, on_progress: OnProgress | None = None) -> t.TemplatesListResult:
        """List the saved prompts."""
        return cast(t.TemplatesListResult, await self.call("templates.list", {}, on_progress=on_progress))

    async def ask_preview(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.AskPreviewParams]) -> t.AskPreviewResult:
        """Put a prompt together from its template and files, and send nothing."""
        return cast(t.AskPreviewResult, await self.call("ask.preview", params, on_progress=on_progress))

    async def templates_edit(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.TemplatesEditParams]) -> t.TemplatesEditResult:
        """Return the person's own file for a template, making it if need be."""
        return cast(t.TemplatesEditResult, await self.call("templates.edit", params, on_progress=on_progress))

    async def sync(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.SyncParams]) -> t.SyncResult:
        """Archive each conversation in a site's sidebar, in a second pane, skipping those already held."""
        return cast(t.SyncResult, await self.call("sync", params, on_progress=on_progress))

    async def sync_targets(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.SyncTargetsParams]) -> t.SyncTargetsResult:
        """List the targets to sync: those named, or else all that are in use and keep a history."""
        return cast(t.SyncTargetsResult, await self.call("sync.targets", params, on_progress=on_progress))

    async def sign_in(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.SignInParams]) -> t.SignInResult:
        """Start the installed browser with nothing attached for the person to sign in, and once they close it, open the target there and keep it on the browser host."""
        return cast(t.SignInResult, await self.call("sign_in", params, on_progress=on_progress))

    async def batch_check(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.BatchCheckParams]) -> t.BatchCheckResult:
        """Return the prompts that a batch would send, or with a flow each row's variables."""
        return cast(t.BatchCheckResult, await self.call("batch.check", params, on_progress=on_progress))

    async def batch(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.BatchParams]) -> t.BatchResult:
        """Send each row of a file to each target in a fresh conversation, or resume doing so."""
        return cast(t.BatchResult, await self.call("batch", params, on_progress=on_progress))

    async def run(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.RunParams]) -> t.RunResult:
        """Run flows, or replay traces, after checking them all."""
        return cast(t.RunResult, await self.call("run", params, on_progress=on_progress))

    async def run_show(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.RunShowParams]) -> t.RunShowResult:
        """Return the flows of a recent or running job with each step's result, but without their variables."""
        return cast(t.RunShowResult, await self.call("run.show", params, on_progress=on_progress))

    async def run_screenshot(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.RunScreenshotParams]) -> t.RunScreenshotResult:
        """Return the screenshot that a step's result names, as a base64 PNG."""
        return cast(t.RunScreenshotResult, await self.call("run.screenshot", params, on_progress=on_progress))

    async def record(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.RecordParams]) -> t.RecordResult:
        """Turn what the person does in a pane into a flow; returns when `record.stop` is called or the pane closes."""
        return cast(t.RecordResult, await self.call("record", params, on_progress=on_progress))

    async def record_stop(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.RecordStopParams]) -> t.RecordStopResult:
        """End the recording in a pane."""
        return cast(t.RecordStopResult, await self.call("record.stop", params, on_progress=on_progress))

    async def flows_list(self, *, on_progress: OnProgress | None = None) -> t.FlowsListResult:
        """List the saved flows."""
        return cast(t.FlowsListResult, await self.call("flows.list", {}, on_progress=on_progress))

    async def flows_read(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.FlowsReadParams]) -> t.FlowsReadResult:
        """Return a saved flow's text."""
        return cast(t.FlowsReadResult, await self.call("flows.read", params, on_progress=on_progress))

    async def flows_check(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.FlowsCheckParams]) -> t.FlowsCheckResult:
        """Check a flow's text as if it were saved under this name, and say what a run of it needs."""
        return cast(t.FlowsCheckResult, await self.call("flows.check", params, on_progress=on_progress))

    async def flows_save(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.FlowsSaveParams]) -> t.FlowsSaveResult:
        """Save a flow, faulty or not."""
        return cast(t.FlowsSaveResult, await self.call("flows.save", params, on_progress=on_progress))

    async def flows_delete(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.FlowsDeleteParams]) -> t.FlowsDeleteResult:
        """Delete a saved flow."""
        return cast(t.FlowsDeleteResult, await self.call("flows.delete", params, on_progress=on_progress))

    async def flows_runs(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.FlowsRunsParams]) -> t.FlowsRunsResult:
        """List a saved flow's recent runs, the newest first. `run.show` has their steps."""
        return cast(t.FlowsRunsResult, await self.call("flows.runs", params, on_progress=on_progress))

    async def flows_vocabulary(self, *, on_progress: OnProgress | None = None) -> t.FlowsVocabularyResult:
        """List the keys that a flow can have, for an editor's completion."""
        return cast(t.FlowsVocabularyResult, await self.call("flows.vocabulary", {}, on_progress=on_progress))

    async def schedules_list(self, *, on_progress: OnProgress | None = None) -> t.SchedulesListResult:
        """List the schedules, each with its next time and its last run."""
        return cast(t.SchedulesListResult, await self.call("schedules.list", {}, on_progress=on_progress))

    async def schedules_add(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.SchedulesAddParams]) -> t.SchedulesAddResult:
        """Run a flow or a template at cron times, in background panes, while the app runs."""
        return cast(t.SchedulesAddResult, await self.call("schedules.add", params, on_progress=on_progress))

    async def schedules_pause(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.SchedulesPauseParams]) -> t.SchedulesPauseResult:
        """Pause or resume a schedule. The times that pass meanwhile are not made up for."""
        return cast(t.SchedulesPauseResult, await self.call("schedules.pause", params, on_progress=on_progress))

    async def schedules_run(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.SchedulesRunParams]) -> t.SchedulesRunResult:
        """Run a schedule now, and return once the run has ended."""
        return cast(t.SchedulesRunResult, await self.call("schedules.run", params, on_progress=on_progress))

    async def schedules_delete(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.SchedulesDeleteParams]) -> t.SchedulesDeleteResult:
        """Delete a schedule, and stop its run if there is one."""
        return cast(t.SchedulesDeleteResult, await self.call("schedules.delete", params, on_progress=on_progress))

    async def draft_prompt(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.DraftPromptParams]) -> t.DraftPromptResult:
        """Return the prompt that asks a model for a flow, with a snapshot of a target's page."""
        return cast(t.DraftPromptResult, await self.call("draft.prompt", params, on_progress=on_progress))

    async def draft_check(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.DraftCheckParams]) -> t.DraftCheckResult:
        """Take a flow from a model's reply, and check it and each of its elements against the page."""
        return cast(t.DraftCheckResult, await self.call("draft.check", params, on_progress=on_progress))

    async def flow_repair_prompt(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.FlowRepairPromptParams]) -> t.FlowRepairPromptResult:
        """Return the prompt that asks a model which candidate a failed step meant."""
        return cast(t.FlowRepairPromptResult, await self.call("flow_repair.prompt", params, on_progress=on_progress))

    async def flow_repair_propose(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.FlowRepairProposeParams]) -> t.FlowRepairProposeResult:
        """Turn a model's reply into hints that name one of a failed step's candidates, and return the diff."""
        return cast(t.FlowRepairProposeResult, await self.call("flow_repair.propose", params, on_progress=on_progress))

    async def flow_repair_apply(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.FlowRepairApplyParams]) -> t.FlowRepairApplyResult:
        """Give a step the hints that were proposed, and record the change."""
        return cast(t.FlowRepairApplyResult, await self.call("flow_repair.apply", params, on_progress=on_progress))

    async def flow_repair_undo(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.FlowRepairUndoParams]) -> t.FlowRepairUndoResult:
        """Take back a flow's latest repair."""
        return cast(t.FlowRepairUndoResult, await self.call("flow_repair.undo", params, on_progress=on_progress))

    async def flow_repair_list(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.FlowRepairListParams]) -> t.FlowRepairListResult:
        """List a flow's repairs, the oldest first."""
        return cast(t.FlowRepairListResult, await self.call("flow_repair.list", params, on_progress=on_progress))

    async def vault_status(self, *, on_progress: OnProgress | None = None) -> t.VaultStatusResult:
        """Say whether there is a vault, and whether it is locked."""
        return cast(t.VaultStatusResult, await self.call("vault.status", {}, on_progress=on_progress))

    async def vault_init(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.VaultInitParams]) -> t.VaultInitResult:
        """Create the vault under a master password."""
        return cast(t.VaultInitResult, await self.call("vault.init", params, on_progress=on_progress))

    async def vault_unlock(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.VaultUnlockParams]) -> t.VaultUnlockResult:
        """Unlock the vault until it has been idle for 15 minutes."""
        return cast(t.VaultUnlockResult, await self.call("vault.unlock", params, on_progress=on_progress))

    async def vault_lock(self, *, on_progress: OnProgress | None = None) -> t.VaultLockResult:
        """Lock the vault."""
        return cast(t.VaultLockResult, await self.call("vault.lock", {}, on_progress=on_progress))

    async def vault_list(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.VaultListParams]) -> t.VaultListResult:
        """List the credentials' names and origins."""
        return cast(t.VaultListResult, await self.call("vault.list", params, on_progress=on_progress))

    async def vault_add(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.VaultAddParams]) -> t.VaultAddResult:
        """Save a secret that flows may type into pages of one origin."""
        return cast(t.VaultAddResult, await self.call("vault.add", params, on_progress=on_progress))

    async def vault_delete(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.VaultDeleteParams]) -> t.VaultDeleteResult:
        """Delete a credential."""
        return cast(t.VaultDeleteResult, await self.call("vault.delete", params, on_progress=on_progress))

    async def observe(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.ObserveParams]) -> t.ObserveResult:
        """Take an accessibility snapshot of a pane, with a ref for each element."""
        return cast(t.ObserveResult, await self.call("observe", params, on_progress=on_progress))

    async def diff(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.DiffParams]) -> t.DiffResult:
        """Report what changed in a pane since a snapshot."""
        return cast(t.DiffResult, await self.call("diff", params, on_progress=on_progress))

    async def query(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.QueryParams]) -> t.QueryResult:
        """Find elements by ref, role and name, label, text, test id, CSS or XPath."""
        return cast(t.QueryResult, await self.call("query", params, on_progress=on_progress))

    async def act(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.ActParams]) -> t.ActResult:
        """Run steps in a pane with nothing interleaved, stopping at the first that fails."""
        return cast(t.ActResult, await self.call("act", params, on_progress=on_progress))

    async def screenshot(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.ScreenshotParams]) -> t.ScreenshotResult:
        """Take a picture of what a pane shows."""
        return cast(t.ScreenshotResult, await self.call("screenshot", params, on_progress=on_progress))

    async def scrape(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.ScrapeParams]) -> t.ScrapeResult:
        """Turn a table, or repeated elements, into rows."""
        return cast(t.ScrapeResult, await self.call("scrape", params, on_progress=on_progress))

    async def console(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.ConsoleParams]) -> t.ConsoleResult:
        """Read a pane's latest console messages, oldest first."""
        return cast(t.ConsoleResult, await self.call("console", params, on_progress=on_progress))

    async def evaluate(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.EvaluateParams]) -> t.EvaluateResult:
        """Run JavaScript in a pane's page, and return its value as JSON."""
        return cast(t.EvaluateResult, await self.call("evaluate", params, on_progress=on_progress))

    async def sessions_call(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.SessionsCallParams]) -> t.SessionsCallResult:
        """Call a method in a session's background pane, which then stays open for this connection. Modes and dry runs treat that call as if it had been made directly."""
        return cast(t.SessionsCallResult, await self.call("sessions.call", params, on_progress=on_progress))

    async def apps_add(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.AppsAddParams]) -> t.AppsAddResult:
        """Add a desktop app built on Electron, and open it. It looks for a composer, and sends nothing."""
        return cast(t.AppsAddResult, await self.call("apps.add", params, on_progress=on_progress))

    async def windows(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.WindowsParams]) -> t.WindowsResult:
        """List a desktop app's windows."""
        return cast(t.WindowsResult, await self.call("windows", params, on_progress=on_progress))

    async def windows_switch(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.WindowsSwitchParams]) -> t.WindowsSwitchResult:
        """Have a desktop app's target work on another of its windows."""
        return cast(t.WindowsSwitchResult, await self.call("windows.switch", params, on_progress=on_progress))

    async def hello(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.HelloParams]) -> t.HelloResult:
        """Name the connection and choose its mode. Once a call has been made, the mode can only tighten."""
        return cast(t.HelloResult, await self.call("hello", params, on_progress=on_progress))

    async def health(self, *, on_progress: OnProgress | None = None) -> t.HealthResult:
        """Answer at once, without touching a pane or the archive."""
        return cast(t.HealthResult, await self.call("health", {}, on_progress=on_progress))

    async def rpc_discover(self, *, on_progress: OnProgress | None = None) -> t.RpcDiscoverResult:
        """Describe every method as an OpenRPC document."""
        return cast(t.RpcDiscoverResult, await self.call("rpc.discover", {}, on_progress=on_progress))

    async def add(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.AddParams]) -> t.AddResult:
        """Add a chat site by its address. It finds the composer, sends nothing, and learns from the first prompt."""
        return cast(t.AddResult, await self.call("add", params, on_progress=on_progress))

    async def teach(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.TeachParams]) -> t.TeachResult:
        """Have the person point at the composer, Send, a prompt and a reply in the pane, and save the selectors."""
        return cast(t.TeachResult, await self.call("teach", params, on_progress=on_progress))

    async def doctor_repair(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.DoctorRepairParams]) -> t.DoctorRepairResult:
        """Write the selectors that fallbacks have found into the config, or undo the latest repair."""
        return cast(t.DoctorRepairResult, await self.call("doctor.repair", params, on_progress=on_progress))

    async def doctor_report(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.DoctorReportParams]) -> t.DoctorReportResult:
        """Write the page's structure to logs/, with all text, addresses and ids removed, for a bug report."""
        return cast(t.DoctorReportResult, await self.call("doctor.report", params, on_progress=on_progress))

    async def verify(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.VerifyParams]) -> t.VerifyResult:
        """Send up to 4 short prompts to try each of a target's abilities, and record the date."""
        return cast(t.VerifyResult, await self.call("verify", params, on_progress=on_progress))

    async def verify_repair(self, *, on_progress: OnProgress | None = None, **params: Unpack[t.VerifyRepairParams]) -> t.VerifyRepairResult:
        """Write the selectors that the latest `verify` found into the config. `doctor.repair` can undo it."""
        return cast(t.VerifyRepairResult, await self.call("verify.repair", params, on_progress=on_progress))
