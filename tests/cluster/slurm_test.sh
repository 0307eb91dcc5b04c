#!/usr/bin/env bash
# Run by scripts/test-cluster as process 1 of a namespace, so the daemons end with it.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod 755 "$work"
cd "$work"
export PUYOCHECK=${PUYOCHECK:-$root/build/release/puyocheck} SLURM_CONF=$work/slurm.conf XDG_CACHE_HOME=$work

await() {
  for _ in {1..600}; do
    if "$@"; then return; fi
    sleep 0.2
  done
  echo "FAILED: gave up waiting for: $*" >&2
  tail -n 20 ./*.log ./*/*.log >&2
  exit 1
}

start_slurm() {
  hostname localhost
  ip link set lo up
  ip address add 127.0.0.2/8 dev lo # without a second address, 127.0.0.1 does not resolve
  mkdir state spool
  cat >slurm.conf <<EOF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=localhost Default=YES
EOF
  mungekey --keyfile "$work/munge.key"
  munged --foreground --force --key-file "$work/munge.key" --socket "$work/munge.socket" \
    --pid-file "$work/munge.pid" --seed-file "$work/munge.seed" 2>munged.log &
  await test -S munge.socket
  slurmctld -D 2>slurmctld.log &
  slurmd -D 2>slurmd.log &
  await is_idle
}

is_idle() { [[ $(sinfo --noheader --format %t 2>/dev/null) == idle ]]; }
is_running() { [[ $(squeue --noheader --jobs "$1" --format %t) == R ]]; }
is_queue_empty() { [[ -z $(squeue --noheader) ]]; }
verdicts() { "$PUYOCHECK" report "$1" --csv verdicts.csv >/dev/null || (($? == 1)) && cat verdicts.csv; }

start_slurm
mkdir "a class"
cp "$root"/corpus/submissions/{right,wrong}/*.{c,py} "a class"
submit=("$root/scripts/slurm-submit" run 3 grade "a class")

"${submit[@]}"
array=$(cut -d, -f1 run/jobs)
await is_running "${array}_2"
scancel --full --signal KILL "${array}_2"
await is_queue_empty
grep 'missing 1 shard: 2/3' run/merge.log
test ! -e run/report.json

before=$(stat -c %y run/shard-{1,3}.json)
"${submit[@]}" | tee submitted.txt
grep -q 'Submitted 1 of 3 shards (2)' submitted.txt
await is_queue_empty
[[ $(stat -c %y run/shard-{1,3}.json) == "$before" && $(<run/exit-code) == 1 ]]
"$PUYOCHECK" grade "a class" --json whole.json >/dev/null || (($? == 1))
verdicts whole.json >whole.csv
verdicts run/report.json | diff whole.csv -
tail -n 1 run/merge.log

"$root/scripts/slurm-submit" campaign 2 fuzz "a class/solution.c" --no-coverage --runs 500 --corpus corpus
await is_queue_empty
[[ $(<campaign/exit-code) == 0 ]]
head -n 1 campaign/merge.log
echo "2 passed, 0 failed"
