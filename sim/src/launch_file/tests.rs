use std::path::Path;

use amdsim_ir::{FuncId, Module};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::value::{explicit_params, passed_type, pointer_space};
use super::{LaunchFile, LaunchSettings};
use crate::launch::{Arg, Contents, Launch, Pointer, Schedule, WaveOrder};

fn kernel(params: &str) -> (Module, FuncId) {
    let text = format!(
        "@table = external addrspace(1) global [4 x i32]\n\
         define amdgpu_kernel void @k({params}) {{ ret void }}"
    );
    let module = amdsim_ir::parse(&text).unwrap();
    let kernel = module.function_named("k").unwrap();
    (module, kernel)
}

fn read_in(folder: &Path, params: &str, text: &str) -> Result<Launch, String> {
    let (module, kernel) = kernel(params);
    let partial = LaunchFile::parse(text).and_then(|file| file.launch(&module, kernel, folder));
    partial.map_err(|e| e.to_string())?.complete(&module, kernel).map_err(|e| e.to_string())
}

/// `args` stands on line 3.
fn read(params: &str, args: &str) -> Result<Launch, String> {
    read_in(Path::new("."), params, &format!("grid = [64]\nworkgroup = [64]\nargs = [{args}]"))
}

fn value(ty: &str, text: &str) -> Vec<u8> {
    match read(&format!("{ty} %x"), &format!("{{ value = {text} }}")).unwrap().args.remove(0) {
        Arg::Value(contents) => contents.bytes,
        other => panic!("{other:?}"),
    }
}

fn buffer(fields: &str) -> Vec<u8> {
    read("ptr %p", &format!("{{ {fields} }}")).unwrap().buffers.remove(0).bytes
}

#[test]
fn values_take_the_type_of_their_parameter() {
    assert_eq!(value("float", "2"), 2.0_f32.to_le_bytes());
    assert_eq!(value("float", "-0.0"), [0, 0, 0, 0x80]);
    assert_eq!(value("float", "\"0x7f800001\""), [1, 0, 0x80, 0x7f]);
    // Just above a tie of f32, and exactly that tie once rounded to f64.
    assert_eq!(value("float", "1.00000005960464477539062500001"), [1, 0, 0x80, 0x3f]);
    assert_eq!(value("half", "1.5"), [0x00, 0x3e]);
    assert_eq!(value("bfloat", "-inf"), [0x80, 0xff]);
    assert_eq!(value("double", "1e-3"), 1e-3_f64.to_le_bytes());
    assert_eq!(value("i8", "255"), value("i8", "-1"));
    assert_eq!(value("i64", "18446744073709551615"), [0xff; 8]);
    assert_eq!(value("i24", "-2"), [0xfe, 0xff, 0xff]);
    assert_eq!(value("<4 x i1>", "[true, false, 0, 1]"), [0b1001]);
    assert_eq!(value("{ i8, [2 x i16] }", "[1, [2, 3]]"), [1, 0, 2, 0, 3, 0]);
    assert_eq!(value("ptr addrspace(4) byref(i16)", "0x1234"), [0x34, 0x12]);
    assert_eq!(value("ptr addrspace(1)", "\"null\""), [0; 8]);
}

#[test]
fn buffers_are_filled() {
    assert_eq!(buffer("buffer = 'i16', count = 3, fill = 'iota'"), [0, 0, 1, 0, 2, 0]);
    assert_eq!(buffer("buffer = 'f16', count = 2, fill = 'iota'"), [0, 0, 0, 0x3c]);
    assert_eq!(buffer("buffer = 'i8', count = 300, fill = 'iota'")[257], 1);
    assert_eq!(buffer("buffer = 'i8', count = 2"), [0, 0]);
    assert_eq!(buffer("buffer = 'i8', count = 0, fill = 1"), []);
    assert_eq!(buffer("buffer = 'U8', count = 5, values = [1, 2]"), [1, 2, 1, 2, 1]);
    assert_eq!(buffer("buffer = 'i16', hex = '01 02 0A0b'"), [1, 2, 10, 11]);
    let patched = "buffer = 'i16', count = 2, fill = 7, patches = [{ at = 2, values = [-1] }]";
    assert_eq!(buffer(patched), [7, 0, 255, 255]);
}

#[test]
fn files_aliases_and_inner_pointers() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("données.bin"), [9; 16]).unwrap();
    let text = r#"
        grid = 8
        workgroup = [4, 1]
        args = [
          { into = 1, offset = 4 },
          { buffer = "i64", file = "données.bin", pointers = [{ at = 8, into = "far" }] },
          { value = [5, { into = "far", offset = 1 }] },
        ]
        [[buffers]]
        name = "far"
        buffer = "i8"
        values = [1, 2]
    "#;
    let params = "ptr %a, ptr %b, { i32, ptr } %s";
    let launch = read_in(folder.path(), params, text).unwrap();
    let at = |buffer, offset| Pointer { buffer, offset };
    assert_eq!((launch.grid, launch.dimensions), ([8, 1, 1], 2));
    assert_eq!(launch.args[..2], [Arg::Pointer(at(0, 4)), Arg::Pointer(at(0, 0))]);
    assert!(matches!(&launch.args[2], Arg::Value(value) if value.pointers == [(8, at(1, 1))]));
    assert_eq!(launch.buffers[0], Contents { bytes: vec![9; 16], pointers: vec![(8, at(1, 0))] });

    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(read_in(folder.path(), params, &windows), Ok(launch));
}

#[test]
fn mistakes_in_arguments_are_named_and_placed() {
    let cases = [
        ("ptr %p", "{ bufer = 'i8' }", "3:11: unknown key `bufer`; did you mean `buffer`?"),
        ("ptr %p", "{ buffer = 'i8', fill = 1 }", "3:9: `count` is missing"),
        ("ptr %p", "{ buffer = 'float', count = 1 }", "3:20: unknown element type `float`; exp"),
        ("ptr %p", "{ buffer = 'i8', count = 1, fill = 'itoa' }", "3:44: expected \"iota\" or a"),
        ("ptr %p", "{ buffer = 'i8', count = 1, values = [1, 2] }", "3:46: `count` is 1, but th"),
        ("ptr %p", "{ buffer = 'i64', count = 1000000000000 }", "3:35: a launch may have 1024 MiB"),
        ("ptr %p", "{ buffer = 'i32', hex = '0102' }", "3:33: 2 bytes are no whole number of i32"),
        ("ptr %p", "{ buffer = 'i8', file = 'absent' }", "3:33: cannot read ./absent"),
        ("ptr %p", "{ into = 0 }", "3:18: argument 0 (%p): argument 0, counted from 0, has no"),
        ("ptr %p", "{ lds = 4 }", "3:9: argument 0 (%p): is no LDS pointer"),
        ("i8 %n", "{ value = 256 }", "3:19: argument 0 (%n): expected a whole number that fits i8"),
        ("i8 %n", "{ value = 1.5 }", "3:19: argument 0 (%n): expected a whole number that fits i8"),
        ("half %h", "{ value = 1e9 }", "3:19: argument 0 (%h): expected a number that fits f16"),
        ("i8 %n", "{ value = 1, count = 2 }", "3:22: argument 0 (%n): `count` does not go with"),
        ("<2 x i8> %v", "{ value = [1] }", "3:19: argument 0 (%v): expected a list of 2, found a"),
        ("i8 %n", "{ value = 1 }, {}", "3:24: `args` has 2 entries, but @k takes 1"),
        ("i8 %n", "{}", "argument 0 (%n) of @k is missing"),
    ];
    for (params, args, expected) in cases {
        let error = read(params, args).unwrap_err();
        assert!(error.starts_with(expected), "{args} gave {error}");
    }
}

#[test]
fn mistakes_at_the_top_are_named_and_placed() {
    let deep = format!("args = {}", "[".repeat(200_000));
    let cases = [
        ("work_group = [1]", "1:1: unknown key `work_group`; did you mean `workgroup`?"),
        ("colour = 1\nversion = 4", "2:11: this amdsim reads launch files up to version 3"),
        ("groups = [[1]]", "1:10: `groups` needs a `grid` and a `workgroup`"),
        ("grid = [0]", "1:9: expected a whole number from 1 to 4294967295, found 0"),
        ("grid = [1, 1, 1, 1]", "1:8: expected a list of 1 to 3 numbers"),
        ("kernel = 'é' x", "1:14: "),
        ("grid = [1]", "`workgroup` is missing"),
        ("[[variables]]\nname = 'tabel'", "2:8: the module has no variable `tabel`; did you mean"),
        (&deep, "1:"),
    ];
    for (text, expected) in cases {
        let error = read_in(Path::new("."), "", text).unwrap_err();
        assert!(error.starts_with(expected), "{text:.40} gave {error}");
    }
}

fn random_bytes(rng: &mut impl Rng, len: usize) -> Vec<u8> {
    let pattern: Vec<u8> = (0..rng.random_range(1..24)).map(|_| rng.random()).collect();
    let style = rng.random_range(0..7);
    let width = 1 << rng.random_range(0..4);
    let floats = [1.5, -0.0, f32::NAN, -f32::NAN, f32::INFINITY, 1e-42, 3e30].map(f32::to_le_bytes);
    let byte = |at: usize| match style {
        0 => 0,
        1 => pattern[at % pattern.len()],
        2 => (at / width).to_le_bytes()[at % width],
        3 if rng.random_ratio(199, 200) => 0xa5,
        4 => floats[usize::from(pattern[at / 4 % pattern.len()]) % floats.len()][at % 4],
        5 => ((at / 8) as f64 * 0.25).to_le_bytes()[at % 8],
        _ => rng.random(),
    };
    (0..len).map(byte).collect()
}

fn random_pointer(rng: &mut impl Rng, buffers: usize) -> Pointer {
    let offset = [0, 0, 12, u64::MAX][rng.random_range(0..4)];
    Pointer { buffer: rng.random_range(0..buffers), offset }
}

fn random_contents(rng: &mut impl Rng, len: usize, buffers: usize) -> Contents {
    let mut contents = Contents::from(random_bytes(rng, len));
    while len >= 8 && rng.random_ratio(1, 3) {
        let at = rng.random_range(0..len as u64 / 8) * 8;
        contents.pointers.push((at, random_pointer(rng, buffers)));
    }
    contents
}

#[test]
fn any_launch_reads_back_equal() {
    let (module, id) = kernel(
        "ptr %\"a\\0Ab\", ptr addrspace(1) %b, ptr addrspace(7) %c, ptr addrspace(3) %d, i1 %e, \
         i24 %f, i128 %g, i256 %h, half %i, bfloat %j, float %k, double %l, <3 x i16> %m, \
         <4 x i1> %n, { i8, ptr, [2 x ptr addrspace(1)] } %o, {} %p, ptr %q, \
         ptr addrspace(4) byref({ ptr, <2 x float> }) %r, i32 \"amdgpu-hidden-argument\" %s",
    );
    for seed in 0..300 {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut sizes = || [0; 3].map(|_| rng.random_range(1..3));
        let mut launch = Launch::new(sizes(), sizes());
        launch.dimensions = rng.random_range(1..=3);
        launch.global_offset = rng.random();
        (launch.dynamic_lds, launch.seed) = rng.random();
        let orders = [WaveOrder::Forward, WaveOrder::Reverse, WaveOrder::Random(rng.random())];
        launch.schedule =
            Schedule { waves: orders[seed as usize % 3], reverse_lanes: rng.random() };
        let buffers = rng.random_range(1..5);
        for _ in 0..buffers {
            let len = [0, 3, 6, 64, 1024, 1027][rng.random_range(0..6)];
            launch.add_buffer(random_contents(rng, if seed < 4 { 70_000 } else { len }, buffers));
        }
        launch.variables.push(("table".to_owned(), random_contents(rng, 16, buffers)));
        for param in explicit_params(&module.functions[id]) {
            let size = module.store_size(passed_type(param)) as usize;
            let size = if rng.random_ratio(1, 8) { size / 2 } else { size };
            launch.args.push(
                match pointer_space(&module, param).filter(|_| rng.random_bool(0.8)) {
                    Some(amdsim_ir::AddrSpace::LOCAL) => Arg::Lds(rng.random()),
                    Some(_) => Arg::Pointer(random_pointer(rng, buffers)),
                    None => Arg::Value(random_contents(rng, size, buffers)),
                },
            );
        }
        let settings = LaunchSettings {
            kernel: Some("k \"\\\n核".to_owned()),
            mcpu: rng.random_bool(0.5).then(|| "gfx1100".to_owned()),
            allow: vec!["race".to_owned(); seed as usize % 3],
            lenient: rng.random(),
            overlap_dynamic_lds: rng.random(),
            ..LaunchSettings::default()
        };

        let text = launch.to_toml(&module, id, &settings);
        let file = LaunchFile::parse(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        let partial = file.launch(&module, id, Path::new(".")).unwrap();
        assert_eq!(file.settings(), &settings);
        assert!(partial.complete(&module, id) == Ok(launch), "seed {seed}:\n{text}");
    }
}

#[test]
fn a_written_launch_is_as_short_as_a_typed_one() {
    let params = "ptr %x, ptr %y, ptr %z, ptr %w, float %a, { i32, ptr } %s";
    let args = r#"
  { buffer = "f32", count = 4096, fill = "iota" }, # %x
  { buffer = "i32", count = 999, fill = -1, patches = [{ at = 8, values = [1, 2] }] }, # %y
  { into = 0, offset = 16 }, # %z
  { buffer = "f64", count = 64, values = [0.1, -0.0, inf] }, # %w
  { value = "0x7fc00001" }, # %a
  { value = [7, { into = 1 }] }, # %s
"#;
    let (module, id) = kernel(params);
    let text = read(params, args).unwrap().to_toml(&module, id, &LaunchSettings::default());
    assert!(text.ends_with(&format!("args = [{args}]\n")), "{text}");
}

#[test]
fn a_launch_is_described_by_shape_and_arguments() {
    let params = "ptr %out, ptr %in, float, ptr addrspace(3) %tile";
    let args =
        "{ buffer = 'i32', count = 8 }, { into = 0, offset = 4 }, { value = 1.5 }, { lds = 64 }";
    let (module, kernel) = kernel(params);
    assert_eq!(
        read(params, args).unwrap().describe(&module, kernel),
        "grid 64, work-group 64; %out = 32-byte buffer, %in = %out + 4, argument 2 = 1.5, \
         %tile = 64 bytes of LDS"
    );
}
