//! Runs the commands in the README, the docs and the help, so that they cannot go stale.
//!
//! In a `console` block, a line that starts with `$ ` is a command, and the lines under it are
//! all that it prints. `.ci/run` runs the `sh` blocks that need Cargo or `oj`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Folder, run};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(Path::new(ROOT).join(folder)).unwrap().map(|entry| entry.unwrap().path())
}

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let paths = files_in("docs")
        .chain(files_in(""))
        .filter(|path| path.extension().is_some_and(|it| it == "md"));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

fn checkout() -> Folder {
    files_in("samples").fold(Folder::new(), |folder, path| {
        folder.with(path.strip_prefix(ROOT).unwrap().to_str().unwrap(), fs::read(&path).unwrap())
    })
}

#[test]
fn every_console_block_prints_what_it_shows() {
    let mut commands = 0;
    for (path, page) in pages() {
        let folder = checkout();
        for block in
            page.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap())
        {
            for step in block.split("\n$ ").skip(1) {
                let (command, expected) = step.split_once('\n').unwrap_or((step, ""));
                let ran = folder.shell(&format!("exec 2>&1; {command}"));
                assert_eq!(
                    ran.out.trim_end(),
                    expected.trim_end(),
                    "{}: {command}",
                    path.display()
                );
                commands += 1;
            }
        }
        // The pictures that a page shows are those that its commands draw.
        for picture in
            files_in("docs").filter(|path| path.extension().is_some_and(|it| it == "svg"))
        {
            let name = picture.file_name().unwrap().to_str().unwrap();
            if page.contains(&format!("{name})")) {
                assert!(
                    folder.read(name) == fs::read_to_string(&picture).unwrap(),
                    "{name} is stale"
                );
            }
        }
    }
    assert!(commands > 20);
}

/// The page's lines, less those in code blocks.
fn prose(page: &str) -> impl Iterator<Item = &str> {
    page.split("```").step_by(2).flat_map(str::lines)
}

/// The anchor of each heading, as GitHub spells it.
fn anchors(page: &str) -> Vec<String> {
    let headings = prose(page).filter(|line| line.starts_with('#'));
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|&it| it.is_alphanumeric() || it == '-' || it == '_').collect()
    };
    headings.map(anchor).collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for (path, page) in pages() {
        let links = prose(&page).flat_map(|line| line.split("](").skip(1));
        for link in links.map(|rest| rest.split(')').next().unwrap()) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            assert!(target.exists(), "{}: {link} names no file", path.display());
            if !anchor.is_empty() {
                let anchors = anchors(&fs::read_to_string(target).unwrap());
                let headings = anchors.iter().filter(|&it| it == anchor).count();
                assert_eq!(headings, 1, "{}: {link} must name one heading", path.display());
            }
        }
    }
}

#[test]
fn the_readme_lists_every_page() {
    let readme = fs::read_to_string(Path::new(ROOT).join("README.md")).unwrap();
    let (_, list) = readme.split_once("\n## Docs\n").unwrap();
    for path in files_in("docs").filter(|path| path.extension().is_some_and(|it| it == "md")) {
        let name = path.file_name().unwrap().to_str().unwrap();
        assert!(list.contains(&format!("(docs/{name})")), "{name} is not listed");
    }
}

#[test]
fn every_command_has_an_example_that_works() {
    let (folder, mut waiting, mut seen) = (checkout(), vec![String::new()], 0);
    while let Some(command) = waiting.pop() {
        let help = run(&format!("{command} --help"), "").ok();
        let section = |title: &str| {
            let lines = help.lines().skip_while(|line| !line.starts_with(title)).skip(1);
            lines.take_while(|line| !line.is_empty()).map(str::trim).collect::<Vec<_>>()
        };
        let names = section("Commands:").into_iter().map(|line| line.split(' ').next().unwrap());
        waiting
            .extend(names.filter(|&name| name != "help").map(|name| format!("{command} {name}")));
        assert!(!section("Example").is_empty(), "{command}");
        section("Example").into_iter().for_each(|example| _ = folder.shell(example).ok());
        seen += 1;
    }
    assert!(seen >= 15);
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        assert!(run(&format!("completions {shell}"), "").ok().contains("referee"));
    }
}
