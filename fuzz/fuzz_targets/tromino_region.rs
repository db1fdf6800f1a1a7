//! A drawing. It must read back from its own text. If it is small, the search and the count must
//! agree on it, and the checker must accept its tiling.

#![no_main]

use presolved::text::{Reader, Writer};
use presolved::tromino::{Drawing, Error, Format, Region, check};
use presolved_fuzz::read_both_ways;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let read = read_both_ways(bytes, Reader::input, |input, output| {
        let region = Drawing::read(input, None)?.region(&[]);
        region.map_or(Ok(()), |region| write!(output, "{region}"))
    });
    let (Ok(()), drawing) = read else { return };
    if drawing.is_empty() {
        return;
    }
    let region: Region = drawing.parse().unwrap();
    assert_eq!(region.to_string(), drawing);

    let decision = region.decide(100_000);
    let counter = decision.counter().unwrap();
    if counter.work() > 1 << 20 {
        return;
    }
    let has_tiling = counter.count(|_| Ok(())).unwrap().to_string() != "0";
    let tiling = match decision.tiling() {
        Err(Error::Undecided { .. }) => return,
        Err(_) => return assert!(!has_tiling),
        Ok(tiling) => tiling,
    };
    assert!(has_tiling);
    for format in [Format::Cells, Format::Grid, Format::AlignedGrid] {
        let mut written = Vec::new();
        tiling.write(format, &mut Writer::new(&mut written, "tiling")).unwrap();
        let mut output = Reader::output(&written[..], "tiling");
        let verdict = check(&mut Reader::input(bytes, "test"), &mut output, format);
        assert!(verdict.unwrap().is_accepted());
    }
});
