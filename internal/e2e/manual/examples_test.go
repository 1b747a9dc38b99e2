package manual

// example says how to treat a shell block. Either it is run, and must print something, or notRun says why not.
type example struct {
	notRun string
	// before makes what the page's prose takes for granted, and after shows what the block did. Both share its shell.
	before, after string
	// database names a variable that gets an empty database.
	database string
	prints   []string
}

func (e example) isEmpty() bool { return e.notRun == "" && len(e.prints) == 0 }

var refundedByExamples = []int{1010, 1011, 1012, 1013, 1014, 1015, 1016}

// examples has every shell block by its page and heading, but for requests that are followed by their reply.
var examples = map[string]example{
	"README.md: Rote": {notRun: "it installs programs, and runs this very test"},
	"README.md: From the command line": {
		before: `mkdir bin && ln -s "$(type -P rote)" bin`,
		prints: []string{"Via: demonstration", "Via: replay. Model calls: 0."},
	},
	"agent.md: Trying a real model": {notRun: "it needs a model's key"},
	"assistants.md: Assistants": {
		before: `echo 'intents: [greet]' >domain.yml; rasa() { echo 'InvalidDomain: Error: domain.yml has no responses' >&2; }`,
		prints: []string{"Added train.log", "Explain this failure"},
	},
	"backups.md: Backups": {
		database: "NEW_DATABASE",
		// Every command after the backup is on the new machine.
		before: `export ROTE_BACKUP_PASSPHRASE='a passphrase for the test'; eval "on_this_machine_$(declare -f rote)"
			rote() { on_this_machine_rote "$@"; export DATABASE_URL=$NEW_DATABASE ROTE_KEY=; }`,
		prints: []string{"The backup has", "Restored", "The sealing key is now in", "Rote is serving at"},
	},
	"batches.md: API":                    {after: "cat results.csv", prints: []string{`"done": 2`, "Rote result", "1012,3,done"}},
	"cli.md: rote batch":                 {prints: []string{`Order: column "Order no."`, "Batch finished: 2 done.", "more-refunds-results.csv"}},
	"cli.md: rote run":                   {prints: []string{"total: $97.69", "total: $113.64", "Via: replay"}},
	"conversations.md: As events happen": {prints: []string{`"sender_id":"visitor-1"`, `"added":1`}},
	"copilot.md: API":                    {prints: []string{"event: token", "size", "event: done", `"no_model"`}},
	"documents.md: API":                  {prints: []string{`"documents":1`, "A refund takes five days."}},
	"importing.md: Exporting and importing skills": {
		before: "OLD_URL=$ROTE_URL NEW_URL=$ROTE_URL OLD_TOKEN=$ROTE_TOKEN NEW_TOKEN=$ROTE_TOKEN",
		prints: []string{`"added":0`, `"action":"same"`, `"conflicts":0`},
	},
	"install.md: From source":     {notRun: "make test-dist does it"},
	"install.md: From an archive": {notRun: "make test-dist does it"},
	"install.md: Secrets and settings": {
		database: "DATABASE_URL",
		after:    "ls -l .env; . ./.env; rote admin link",
		prints:   []string{"-rw-------", "/setup?token="},
	},
	"install.md: Starting":       {notRun: "it needs a Docker engine"},
	"operating.md: Behind nginx": {prints: []string{"Rote is serving at", "https://rote.example.com/setup?token="}},
	"packs.md: Feedback": {
		before: `RUN=$(rote run 'Refund order "1016"' --json | jq -r .id)`,
		prints: []string{`"correction_type":"target_change"`, `"skill_verdict":"kept"`},
	},
	"people.md: Getting back in": {prints: []string{"makes the first admin", "sets the password of grace"}},
	"secrets.md: Saved sign-ins": {prints: []string{"Acorn Stationery", "Via: replay"}},
}
