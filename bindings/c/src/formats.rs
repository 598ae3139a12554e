//! Reading and writing game files.

use std::ffi::c_char;
use std::io::Cursor;
use std::{ptr, slice};

use outflank::notation::{Format, ReadError, Reader, Record};

use crate::error::{
    OutflankStatus, Result, boxed, file_error, give_pointer, guard, invalid, required,
};
use crate::game::OutflankGame;
use crate::text::{borrowed, owned};

/// The records of a file in any supported format, which may be gzipped or a zip archive.
pub struct OutflankReader(Box<dyn Iterator<Item = std::result::Result<Record, ReadError>> + Send>);

/// Reads a file as it goes. WTHOR games get their names from the lists beside it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_reader_open(
    path: *const c_char,
    reader: *mut *mut OutflankReader,
) -> OutflankStatus {
    unsafe {
        give_pointer(reader, || {
            let path = borrowed(path, "path")?;
            let records = Reader::open(path).map_err(|error| file_error(path, error))?;
            Ok(boxed(OutflankReader(Box::new(records))))
        })
    }
}

/// Reads a copy of a file's bytes, or of a text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_reader_new(
    bytes: *const std::ffi::c_void,
    length: usize,
    reader: *mut *mut OutflankReader,
) -> OutflankStatus {
    unsafe {
        give_pointer(reader, || {
            let bytes = required((!bytes.is_null()).then_some(bytes.cast::<u8>()), "bytes")?;
            let file = Cursor::new(slice::from_raw_parts(bytes, length).to_vec());
            Ok(boxed(OutflankReader(Box::new(Reader::new(file)))))
        })
    }
}

/// Gives the next record, or NULL at the end. A refused record is a PARSE_ERROR, and reading can
/// go on after it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_reader_next(
    reader: Option<&mut OutflankReader>,
    game: *mut *mut OutflankGame,
) -> OutflankStatus {
    let next = || {
        let record = required(reader, "reader")?.0.next().transpose()?;
        Ok(record.map_or(ptr::null_mut(), |record| boxed(record.into())))
    };
    unsafe { give_pointer(game, next) }
}

#[unsafe(no_mangle)]
pub extern "C" fn outflank_reader_free(reader: Option<Box<OutflankReader>>) {
    drop(reader);
}

/// Writes a game as "transcript", "obf", "ggf", "sgf", "pgn", "json" or "csv", with a final line break.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_game_write(
    game: Option<&OutflankGame>,
    format: *const c_char,
    text: *mut *mut c_char,
) -> OutflankStatus {
    unsafe {
        give_pointer(text, || {
            let format: Format =
                borrowed(format, "format")?.parse().map_err(|why| invalid(format!("{why}")))?;
            Ok(owned(&(format.header().to_owned() + &format.write(&OutflankGame::record(game)?))))
        })
    }
}

/// Gives a game's "black", "white", "date", "event", "site" or "result", or NULL if it is unknown.
/// A result is such as "B+12", "W+R" for a resignation, or "0" for a draw.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_game_get(
    game: Option<&OutflankGame>,
    field: *const c_char,
    value: *mut *mut c_char,
) -> OutflankStatus {
    unsafe {
        give_pointer(value, || {
            let mut record = OutflankGame::record(game)?;
            let value = match borrowed(field, "field")? {
                "result" => record.result.map(|result| result.to_string()),
                field => text_field(&mut record, field)?.take(),
            };
            Ok(value.as_deref().map_or(ptr::null_mut(), owned))
        })
    }
}

/// Sets a field of outflank_game_get. A `value` of NULL makes it unknown. A result that was
/// read from a record is unknown while the moves differ from that record's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_game_set(
    game: Option<&mut OutflankGame>,
    field: *const c_char,
    value: *const c_char,
) -> OutflankStatus {
    guard(|| {
        let OutflankGame { stored: record, is_result_set, .. } = required(game, "game")?;
        let value = (!value.is_null()).then(|| unsafe { borrowed(value, "value") }).transpose()?;
        match unsafe { borrowed(field, "field") }? {
            "result" => {
                (record.result, *is_result_set) = (value.map(str::parse).transpose()?, true)
            }
            field => *text_field(record, field)? = value.map(str::to_owned),
        }
        Ok(())
    })
}

fn text_field<'a>(record: &'a mut Record, field: &str) -> Result<&'a mut Option<String>> {
    Ok(match field {
        "black" => &mut record.black,
        "white" => &mut record.white,
        "date" => &mut record.date,
        "event" => &mut record.event,
        "site" => &mut record.site,
        _ => return Err(invalid(format!("there is no field {field:?}"))),
    })
}
