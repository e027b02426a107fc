//! Logs in one SQLite file, for a server on its own.
//!
//! One thread writes. It takes all the appends that are waiting, commits them together and only then
//! replies, so thousands of rooms share each wait for the disk. An entry points at the one before it,
//! where an index on its log and position would have each commit write a page for every room.

use std::fs::{self, File};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use rusqlite::{Connection, OptionalExtension, TransactionBehavior, params};
use tokio::sync::oneshot;

use super::{PACK_PREFIX, Store, async_trait, now};
use crate::lock;

/// The version of the tables. What the entries hold has its own.
const FORMAT: i64 = 1;
const TABLES: &str = "
    CREATE TABLE logs (
        name TEXT PRIMARY KEY, length INTEGER NOT NULL, last INTEGER NOT NULL, changed INTEGER NOT NULL
    ) WITHOUT ROWID;
    CREATE TABLE entries (id INTEGER PRIMARY KEY, previous INTEGER, bytes BLOB NOT NULL);";
/// The `id` and `position` of each entry of the log `?1`, from the position `?2` on.
const CHAIN: &str = "
    WITH RECURSIVE chain (id, position) AS (
        SELECT last, length - 1 FROM logs WHERE name = ?1 AND length > ?2
        UNION ALL
        SELECT previous, position - 1 FROM chain JOIN entries USING (id) WHERE position > ?2
    )";
/// The least time from one commit to the next, in which appends gather however quick the disk is.
const SPACING: Duration = Duration::from_millis(1);

enum Change {
    Append(String, i64, Vec<u8>),
    /// Deletes a log, unless it has changed since this time.
    Delete(String, i64),
    /// Writes something, to see whether that works.
    Probe,
}

enum Job {
    /// The reply says whether the change applied.
    Make(Change, oneshot::Sender<Result<bool>>),
    /// The sender is dropped once the file is closed.
    Close(oneshot::Sender<()>),
}

/// The file `rooms.sqlite` in a folder.
pub struct Sqlite {
    jobs: mpsc::Sender<Job>,
    reader: Arc<Mutex<Option<Connection>>>,
    is_failing: AtomicBool,
}

impl Sqlite {
    /// Opens it, or makes it and its folder, which only the user may read.
    pub fn open(folder: &Path) -> Result<Self> {
        let (mut folders, mut files) = (fs::DirBuilder::new(), File::options());
        #[cfg(unix)]
        {
            use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
            folders.mode(0o700);
            files.mode(0o600);
        }
        folders.recursive(true).create(folder)?;
        let guard = files
            .create(true)
            .append(true)
            .open(folder.join("rooms.lock"))?;
        match fs4::FileExt::try_lock(&guard) {
            Err(fs4::TryLockError::WouldBlock) => {
                return Err(anyhow!("another server is using it"));
            }
            locked => locked?,
        }
        let path = folder.join("rooms.sqlite");
        // SQLite's other files get this one's permissions.
        files.open(&path)?;
        let writer = prepare(&path).context("rooms.sqlite")?;
        let reader = Arc::new(Mutex::new(Some(Connection::open(&path)?)));
        let (jobs, queue) = mpsc::channel();
        thread::Builder::new().name("store".into()).spawn(move || {
            let closed = write(writer, &queue);
            drop((guard, closed));
        })?;
        Ok(Self {
            jobs,
            reader,
            is_failing: AtomicBool::new(false),
        })
    }

    async fn make(&self, change: Change) -> Result<bool> {
        let (reply, result) = oneshot::channel();
        _ = self.jobs.send(Job::Make(change, reply));
        let result = result.await.context("it has been closed")?;
        self.is_failing.store(result.is_err(), Ordering::Relaxed);
        result
    }

    async fn query<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        let reader = self.reader.clone();
        let run = move || {
            Ok(query(
                lock(&reader).as_ref().context("it has been closed")?,
            )?)
        };
        tokio::task::spawn_blocking(run).await?
    }
}

fn prepare(path: &Path) -> Result<Connection> {
    let database = Connection::open(path)?;
    let format: i64 = database.pragma_query_value(None, "user_version", |row| row.get(0))?;
    ensure!(
        format <= FORMAT,
        "it has format {format}, and this release reads only {FORMAT}"
    );
    // Without `fullfsync`, a Mac's disk may still lose what it has been told to keep.
    database.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
         PRAGMA journal_size_limit = 8388608;",
    )?;
    if format == 0 {
        database.execute_batch(&format!(
            "BEGIN; {TABLES} PRAGMA user_version = {FORMAT}; COMMIT;"
        ))?;
    }
    Ok(database)
}

fn write(mut database: Connection, queue: &mpsc::Receiver<Job>) -> Option<oneshot::Sender<()>> {
    let (mut next_commit, mut closed) = (Instant::now(), None);
    while closed.is_none() {
        let first = queue.recv().ok()?;
        thread::sleep(next_commit.saturating_duration_since(Instant::now()));
        next_commit = Instant::now() + SPACING;
        let (mut changes, mut replies) = (Vec::new(), Vec::new());
        for job in [first].into_iter().chain(queue.try_iter()) {
            match job {
                Job::Make(change, reply) => {
                    changes.push(change);
                    replies.push(reply);
                }
                Job::Close(reply) => closed = Some(reply),
            }
        }
        let results = commit(&mut database, &changes);
        for (index, reply) in replies.into_iter().enumerate() {
            _ = reply.send(
                results
                    .as_ref()
                    .map(|it| it[index])
                    .map_err(|it| anyhow!("{it}")),
            );
        }
    }
    closed
}

fn commit(database: &mut Connection, changes: &[Change]) -> rusqlite::Result<Vec<bool>> {
    let transaction = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let make = |change: &Change| match change {
        Change::Append(log, position, entry) => append(&transaction, log, *position, entry),
        Change::Delete(log, before) => delete(&transaction, log, *before),
        Change::Probe => (transaction.pragma_update(None, "user_version", FORMAT)).map(|()| true),
    };
    let results = changes.iter().map(make).collect::<Result<_, _>>()?;
    transaction.commit()?;
    Ok(results)
}

fn append(database: &Connection, log: &str, position: i64, entry: &[u8]) -> rusqlite::Result<bool> {
    let mut find = database.prepare_cached("SELECT length, last FROM logs WHERE name = ?1")?;
    let end = find.query_row([log], |row| Ok((row.get(0)?, row.get(1)?)));
    let (length, last): (i64, Option<i64>) = end.optional()?.unwrap_or_default();
    if length != position {
        return Ok(false);
    }
    let mut add =
        database.prepare_cached("INSERT INTO entries (previous, bytes) VALUES (?1, ?2)")?;
    let id = add.insert(params![last, entry])?;
    let mut note = database.prepare_cached("REPLACE INTO logs VALUES (?1, ?2, ?3, ?4)")?;
    note.execute(params![log, length + 1, id, now()])?;
    Ok(true)
}

fn delete(database: &Connection, log: &str, before: i64) -> rusqlite::Result<bool> {
    let mut find =
        database.prepare_cached("SELECT 1 FROM logs WHERE name = ?1 AND changed < ?2")?;
    let is_idle = find.exists(params![log, before])?;
    if is_idle {
        let entries = format!("{CHAIN} DELETE FROM entries WHERE id IN (SELECT id FROM chain)");
        database.execute(&entries, params![log, 0])?;
        database.execute("DELETE FROM logs WHERE name = ?1", [log])?;
    }
    Ok(is_idle)
}

#[async_trait]
impl Store for Sqlite {
    async fn append(&self, log: &str, position: u64, entry: Vec<u8>) -> Result<bool> {
        (self.make(Change::Append(log.into(), position.try_into()?, entry))).await
    }

    async fn read(&self, log: &str, position: u64) -> Result<Vec<Vec<u8>>> {
        let select =
            format!("{CHAIN} SELECT bytes FROM chain JOIN entries USING (id) ORDER BY position");
        let (log, position) = (log.to_owned(), i64::try_from(position)?);
        self.query(move |database| {
            let mut select = database.prepare_cached(&select)?;
            select
                .query_map(params![log, position], |row| row.get(0))?
                .collect()
        })
        .await
    }

    async fn expire(&self, idle: Duration) -> Result<usize> {
        let before = now().saturating_sub_unsigned(idle.as_secs());
        let idle = self.query(move |database| {
            let mut select = database.prepare("SELECT name FROM logs WHERE changed < ?1")?;
            select
                .query_map([before], |row| row.get(0))?
                .collect::<Result<Vec<String>, _>>()
        });
        let mut count = 0;
        // One at a time, so that no commit is a long one.
        for log in idle
            .await?
            .into_iter()
            .filter(|it| !it.starts_with(PACK_PREFIX))
        {
            count += usize::from(self.make(Change::Delete(log, before)).await?);
        }
        Ok(count)
    }

    async fn check(&self) -> Result<()> {
        if self.is_failing.load(Ordering::Relaxed) {
            self.make(Change::Probe).await?;
        }
        Ok(())
    }

    /// The last connection to close leaves all of the database in its one file.
    async fn close(&self) {
        let (reply, closed) = oneshot::channel();
        lock(&self.reader).take();
        _ = self.jobs.send(Job::Close(reply));
        _ = closed.await;
    }
}
