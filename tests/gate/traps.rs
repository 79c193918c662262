//! The search for places with no way home: the routes that it shows, and its limit.

use crate::support::sandbox::Sandbox;

#[test]
fn a_trap_shows_its_route_and_points_at_the_step() {
    let project = Sandbox::new(&[
        ("forge.toml", "start = 'a'\nkeys.gate = 'b#chest'"),
        (
            "towns/a.toml",
            "size = [3, 1]\narrival = [0, 0]\nedges.south = { to = 'b' }",
        ),
        (
            "towns/b.toml",
            "size = [3, 4]\nspots.chest = [2, 0]\n\
             areas = [{ terrain = 'ledge', rect = [0, 1, 3, 1] }]\n\
             warps = [{ at = [0, 3], to = 'a', lock = 'gate' }]",
        ),
    ]);
    let said = project.run("check").stderr;
    assert!(
        said.starts_with("error[trap]: there is no way home after jumping the ledge at ["),
        "{said}"
    );
    assert!(said.contains("without the key `gate`"), "{said}");
    assert!(said.contains("towns/b.toml:3:38"), "{said}");
    assert!(said.contains("crossing from `a` into `b`"), "{said}");
    // With the key on the only way to the ledge, nobody can jump without it.
    project.write(
        "towns/b.toml",
        project.read("towns/b.toml") + "\nprops = [{ kind = 'hedge', rect = [0, 0, 2, 1] }]",
    );
    project.ok("check");
}

#[test]
fn a_long_route_to_a_trap_is_cut_to_its_last_steps() {
    let project = Sandbox::new(&[
        ("forge.toml", "start = 't0'"),
        ("towns/t0.toml", "size = [1, 1]\narrival = [0, 0]"),
    ]);
    for town in 1..30 {
        let ground = if town == 29 {
            "plan = '''\n.\nv\n.\n'''"
        } else {
            "size = [1, 1]"
        };
        project.write(
            &format!("towns/t{town}.toml"),
            format!("edges.west.to = 't{}'\n{ground}", town - 1),
        );
    }
    let said = project.run("check").stderr;
    let route: Vec<&str> = said
        .lines()
        .map(str::trim)
        .skip_while(|line| !line.contains("the route in, from `t0`"))
        .skip(1)
        .take(11)
        .collect();
    assert_eq!(route[0], "(earlier steps)");
    assert_eq!(route[1], "crossing from `t20` into `t21` at [0, 0]");
    assert_eq!(route[10], "jumping the ledge at [0, 1] in `t29`");
}

/// A chain of towns `t0` to `t{stages}`. In each but the last, a walker can take only one of the
/// keys `wN` and `eN`.
fn chain_of_choices(stages: usize) -> Sandbox {
    let project = Sandbox::empty();
    let mut settings = "start = 't0'\n[keys]\n".to_owned();
    for stage in 0..stages {
        settings += &format!("w{stage} = 't{stage}#w'\ne{stage} = 't{stage}#e'\n");
        let onward = format!("to = 't{}'\none_way = true", stage + 1);
        let town = format!(
            "arrival = [1, 0]\nplan = '''\n...\nvwv\n.w.\n.w.\n'''\n\
             spots = {{ w = [0, 2], e = [2, 2] }}\n\
             [[warps]]\nat = [0, 3]\n{onward}\n[[warps]]\nat = [2, 3]\n{onward}"
        );
        project.write(&format!("towns/t{stage}.toml"), town);
    }
    project.write(
        &format!("towns/t{stages}.toml"),
        "size = [1, 1]\narrival = [0, 0]",
    );
    project.write("forge.toml", settings);
    project
}

#[test]
fn keys_that_no_lock_wants_cost_nothing() {
    chain_of_choices(40).ok("check");
}

#[test]
fn forty_forced_choices_between_keys_are_proved() {
    let project = chain_of_choices(40);
    let mut last_town = "size = [80, 2]\narrival = [0, 0]\n".to_owned();
    for x in 0..80 {
        let key = format!("{}{}", ["w", "e"][x % 2], x / 2);
        last_town += &format!("[[warps]]\nat = [{x}, 1]\nto = 't40'\nlock = '{key}'\n");
    }
    project.write("towns/t40.toml", last_town);
    project.ok("check");
}
