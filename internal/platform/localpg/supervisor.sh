#!/bin/sh
# Runs "$@" until it ends or standard input closes. Descriptor 3 is a lock for the program to inherit.
exec 4<&0 </dev/null
"$@" 4<&- &
program=$!
exec 3<&- >/dev/null 2>&1
(
	read -r _ <&4
	# Repeat, since a signal is lost on a program that has no handler yet. Grow firmer at 30 and 40 seconds.
	tries=0
	while [ $tries -lt 400 ]; do
		if [ $tries -lt 300 ]; then signal=INT; else signal=QUIT; fi
		kill -s $signal $program || exit
		sleep 0.1
		tries=$((tries + 1))
	done
	kill -s KILL $program
) &
watcher=$!
wait $program
status=$?
kill $watcher
wait $watcher
exit $status
