import Slap.Checker

/-!
The program: `check N LIST FOLDER`. It reads a sequence from each line of LIST, and keeps its record of
finished parts in FOLDER. Its status is 0 only if `accepts` returns true, 1 if the list is wrong, and
2 for any other failure.
-/

open Slap

def spaced (s : List Nat) : String := " ".intercalate (s.map toString)

def readList (path : String) : IO (List (List Nat)) := do
  let lines := (← IO.FS.lines path).toList
  let list ← lines.zipIdx.mapM fun (line, index) => do
    let words := line.split (fun c : Char => c.isWhitespace || ",;\uFEFF".contains c) |>.toStringList
    (words.filter (· != "")).mapM fun word => do
      let some card := word.toNat?
        | throw (.userError s!"{path}, line {index + 1}: `{word}` is not a card")
      return card
  return (list.filter (· != [])).eraseDups

/-- Ends the program at once, whatever is still being searched. -/
def reject (reason : String) : IO Unit := do
  IO.println s!"Rejected: {reason}."
  (← IO.getStdout).flush
  IO.Process.forceExit 1

def rejectMissing (missing : Missing) : IO Unit := do
  if let some s := missing then
    reject s!"the list lacks {spaced s}, which is unslapped and has {s.length} cards"

/-- Says what is wrong with a list, where that needs no search. -/
def screen (job : Job) : IO Unit := do
  for s in job.list do
    unless Cards job.n s do reject s!"{spaced s} has a card that is not one of 1..{job.n}"
    unless Free s do reject s!"{spaced s} is slapped"
  for s in job.list do
    if s.length < job.length then reject s!"{spaced s} has fewer than {job.length} cards"
  rejectMissing (searchNearby job)

/-- The record is named after the job and this program, so that no other run takes it for its own. -/
def recordPath (folder : System.FilePath) (job : Job) : IO System.FilePath := do
  let program ← IO.FS.readBinFile (← IO.appPath)
  return folder / s!"n{job.n}-{hash (program, job.list)}.done"

/-- A record is one number: how many parts, from the first, have found nothing. -/
def readRecord (path : System.FilePath) (total : Nat) : IO Nat := do
  unless ← path.pathExists do return 0
  let some done := (← IO.FS.readFile path).trimAscii.toNat?.filter (· ≤ total)
    | throw (.userError s!"{path} is damaged; delete it to start again")
  IO.println s!"Resuming: {done} of {total} parts are taken on trust from {path}."
  (← IO.getStdout).flush
  return done

def writeRecord (path : System.FilePath) (done : Nat) : IO Unit := do
  let draft := path.addExtension s!"{← IO.Process.getPID}"
  IO.FS.writeFile draft s!"{done}\n"
  IO.FS.rename draft path

/-- Waits for each search in turn, and every ten seconds records and shows how far it has come. -/
def follow (searches : List (Task Missing)) (record : System.FilePath) (done total : Nat) :
    IO Unit := do
  let mut saved ← IO.monoMsNow
  for (search, finished) in searches.zipIdx done do
    let missing ← IO.wait search
    if missing.isSome then
      writeRecord record finished
      rejectMissing missing
    let now ← IO.monoMsNow
    if saved + 10000 ≤ now then
      saved := now
      writeRecord record (finished + 1)
      IO.eprintln s!"{finished + 1} of {total} parts are searched."

def check (n : Nat) (path : String) (folder : System.FilePath) : IO Unit := do
  let list ← readList path
  let some length := (list.map (·.length)).max? | throw (.userError s!"{path} has no sequence")
  let job : Job := { Scheme.tuned n length with n, length, list }
  screen job
  IO.FS.createDirAll folder
  let record ← recordPath folder job
  let total := (parts job).length
  let done ← readRecord record total
  let searches := launch job done
  follow searches record done total
  unless accepts job searches do throw (.userError "the scheme is not valid")
  IO.println s!"Accepted: H({n}) = {length}, and the list of {list.length} has every longest sequence."
  if ← record.pathExists then IO.FS.removeFile record

def main (arguments : List String) : IO UInt32 := do
  try
    let [n, path, folder] := arguments | throw (.userError "usage: check N LIST FOLDER")
    let some n := n.toNat? | throw (.userError s!"N must be a whole number, not `{n}`")
    check n path folder
    return 0
  catch error =>
    IO.eprintln s!"error: {error}"
    IO.Process.forceExit 2
