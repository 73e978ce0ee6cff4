//! Keeps the build machine's folders, which may contain a user name, out of the page.
//!
//! The compiler puts source paths into a program, for panic messages and for the stepper.

use std::env;
use std::path::{Path, PathBuf};

use cargo_metadata::Metadata;

/// Maps folders to the names that replace them in the page. If several match, the last one is used.
pub struct PublicPaths {
    folders: Vec<(PathBuf, String)>,
    workspace: PathBuf,
}

impl PublicPaths {
    pub fn new(metadata: &Metadata, sysroot: PathBuf) -> Self {
        let home = env::home_dir().filter(|home| home.parent().is_some());
        let cargo_home = env::var_os("CARGO_HOME").map(PathBuf::from);
        let cargo_home = cargo_home.or_else(|| Some(home.as_ref()?.join(".cargo")));
        let target = metadata.target_directory.clone().into();
        let known = [
            (home, "home"),
            (cargo_home, "cargo"),
            (Some(sysroot), "rust"),
            (Some(target), "target"),
        ];
        let known = known.into_iter().filter_map(|(folder, name)| Some((folder?, name.to_owned())));
        // A package from a registry is in Cargo's home, unless it has been vendored.
        let packages = metadata.packages.iter().filter_map(|package| {
            let is_downloaded =
                package.manifest_path.components().any(|part| part.as_str() == "registry");
            let folder = package.manifest_path.parent().filter(|_| !is_downloaded)?;
            Some((folder.into(), package.name.to_string()))
        });
        let mut folders: Vec<(PathBuf, _)> = known.chain(packages).collect();
        folders.sort_by_key(|(folder, _)| folder.components().count());
        Self { folders, workspace: metadata.workspace_root.clone().into() }
    }

    pub fn rustc_flags(&self) -> impl Iterator<Item = String> {
        let flag = |(folder, name): &(PathBuf, _)| {
            format!("--remap-path-prefix={}={name}", folder.display())
        };
        self.folders.iter().map(flag)
    }

    /// Returns the path of `file` as compiled into the program. Workspace paths are relative.
    pub fn remap(&self, file: &Path) -> String {
        let in_workspace = file.strip_prefix(&self.workspace).ok().map(PathBuf::from);
        let replace_prefix = |(folder, name): &(PathBuf, String)| {
            Some(Path::new(name).join(file.strip_prefix(folder).ok()?))
        };
        let path = in_workspace.or_else(|| self.folders.iter().rev().find_map(replace_prefix));
        // The stepper cannot match any other file to a call, so its name is enough.
        let path = path.unwrap_or_else(|| file.file_name().unwrap_or_default().into());
        path.to_string_lossy().replace('\\', "/")
    }
}
