//! LUCI logs.
