//! Says which file of the repository a problem is about, where the log leaves no doubt.

use std::sync::Arc;

use crate::limits::kept;
use crate::tools::Tools;
use cilog_meaning::FolderChange;

/// No step is in more folders at once, or builds more projects of its own.
const MOST_FOLDERS: usize = 256;

/// What a step has said so far of where its programs work. Each problem has a copy, and those share the names.
#[derive(Debug, Clone, Default)]
pub(super) struct Folders {
    /// Those that programs have entered and not left, each with whether its program will say when it leaves.
    entered: Vec<(Arc<str>, bool)>,
    projects: Vec<Arc<str>>,
}

impl Folders {
    pub(super) fn change(&mut self, change: FolderChange, folder: &str) {
        let folder = Arc::from(kept(folder));
        match change {
            FolderChange::Enter | FolderChange::Start if self.entered.len() < MOST_FOLDERS => {
                self.entered.push((folder, change == FolderChange::Start));
            }
            FolderChange::Leave => {
                if let Some(index) =
                    self.entered.iter().rposition(|(entered, _)| *entered == folder)
                {
                    self.entered.remove(index);
                }
            }
            FolderChange::Project
                if self.projects.len() < MOST_FOLDERS && !self.projects.contains(&folder) =>
            {
                self.projects.push(folder);
            }
            _ => {}
        }
    }

    /// The folder that a program is known to work in. Under `make -j` several are open side by side, and then none is.
    fn current(&self) -> Option<&str> {
        let (last, _) = self.entered.last().filter(|(_, will_leave)| *will_leave)?;
        let is_around = |folder: &str| {
            last.strip_prefix(folder)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(['/', '\\']))
        };
        let mut open = self.entered.iter().filter(|(_, will_leave)| *will_leave);
        open.all(|(folder, _)| is_around(folder)).then_some(last)
    }
}

/// Where the repository is checked out.
pub(crate) struct Workspace<'j> {
    /// As the log or the caller states it.
    pub(crate) stated: Vec<&'j str>,
    /// They know the usual places.
    pub(crate) tools: &'j Tools,
}

impl Workspace<'_> {
    /// `file` from the repository's root. `folders` is `None` where the program's folder is not known at all.
    pub(super) fn path_of(
        &self,
        file: &str,
        folders: Option<&Folders>,
        has_left_root: bool,
    ) -> Option<String> {
        let file = file.replace('\\', "/");
        let file = file.strip_prefix("file://").unwrap_or(&file);
        let path = if is_absolute(file) {
            self.relative(file)?
        } else if let Some(folder) =
            folders.and_then(Folders::current).filter(|folder| is_absolute(folder))
        {
            self.relative(&format!("{}/{file}", folder.replace('\\', "/")))?
        } else if has_left_root {
            return None;
        } else {
            normalized(file)
                .filter(|path| folders.is_some_and(|folders| self.is_from_root(path, folders)))?
        };
        (!path.is_empty()).then_some(path)
    }

    /// Whether a relative path starts at the repository's root.
    ///
    /// After `Compiling oven (/checkout/backend)`, the file `src/lib.rs` does not, and `backend/src/lib.rs` does.
    fn is_from_root(&self, path: &str, folders: &Folders) -> bool {
        let relative =
            |folder: &Arc<str>| self.relative(&format!("{}/", folder.replace('\\', "/")));
        let is_root = |folder: &Arc<str>| relative(folder).is_some_and(|folder| folder.is_empty());
        let holds_path = |project: &Arc<str>| {
            relative(project).is_some_and(|project| {
                project.is_empty() || path.starts_with(&format!("{project}/"))
            })
        };
        folders.entered.iter().all(|(folder, _)| is_root(folder))
            && (folders.projects.is_empty() || folders.projects.iter().any(holds_path))
    }

    fn relative(&self, absolute: &str) -> Option<String> {
        let below_stated = |workspace: &&str| {
            let workspace = workspace.replace('\\', "/");
            let workspace = workspace.trim_end_matches('/');
            let (start, rest) = absolute.split_at_checked(workspace.len())?;
            (start.eq_ignore_ascii_case(workspace) && rest.starts_with('/')).then_some(rest)
        };
        let below_usual = || absolute.get(self.tools.workspace_in(absolute)?..);
        normalized(self.stated.iter().find_map(below_stated).or_else(below_usual)?)
    }
}

/// `<stdin>` and a URL count too, since they are no more in the repository than `/usr/include` is.
fn is_absolute(file: &str) -> bool {
    file.starts_with(['/', '~', '<'])
        || file.split('/').next().is_some_and(|first| first.contains(':'))
}

/// Without `.` and `..`. A path that leaves its folder has none.
fn normalized(path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
