package manual

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	. "rote/internal/e2e/rig"
)

var (
	commandInHelp = regexp.MustCompile(`(?m)^  ([a-z]+(?: [a-z]+)*)`)
	flagInHelp    = regexp.MustCompile(`(?m)^ +(?:-\w, )?--(?:\[no-\])?([a-z-]+)(?:=(\S+))? .*?(?:\(\$(\w+)\)\.)?$`)
	// A default is quoted, a number, a time or a word; anything else after the = only stands for a value.
	defaultInHelp = regexp.MustCompile(`^(?:"(.*)"|([0-9hms]+|[a-z]+))$`)
	settingRow    = regexp.MustCompile("(?m)^\\| `(\\w+)` \\| `--([a-z-]+)` \\|([^|]*)\\|")
	flagCell      = regexp.MustCompile("(?m)^\\| (`--[^|]*)\\|")
	flagName      = regexp.MustCompile("`--([a-z-]+)")
)

type setting struct{ flag, byDefault string }

func help(command string) string {
	rote := exec.Command(program, append(strings.Fields(command), "--help")...)
	rote.Env = []string{"COLUMNS=1000"}
	return string(Must(rote.Output()))
}

func manualPage(name string) string { return string(Must(os.ReadFile(checkout + "/docs/" + name))) }

// flagsListed returns the flags in the tables of a command's section.
func flagsListed(command string) (flags []string) {
	_, section, _ := strings.Cut(manualPage("cli.md"), "\n## rote "+command+"\n")
	section, _, _ = strings.Cut(section, "\n## ")
	for _, cell := range flagCell.FindAllStringSubmatch(section, -1) {
		for _, flag := range flagName.FindAllStringSubmatch(cell[1], -1) {
			flags = append(flags, flag[1])
		}
	}
	return flags
}

// sameDefault compares a table's cell with what follows a flag's = in the help.
func sameDefault(cell, shown string) bool {
	written, isValue := strings.CutPrefix(strings.TrimSuffix(strings.TrimSpace(cell), "`"), "`")
	value := defaultInHelp.FindStringSubmatch(shown)
	if value == nil {
		return !isValue || shown == "" // the help shows no default of a switch
	}
	if duration, err := time.ParseDuration(written); err == nil && written != "0" {
		written = duration.String()
	}
	return written == value[1]+value[2]
}

func TestSettingsAndFlagsAreThoseOfTheHelp(t *testing.T) {
	Must(os.ReadDir(checkout + "/cmd/rote")) // so that a change there voids a cached result
	settings, met := map[string]setting{}, map[string]bool{}
	for _, row := range settingRow.FindAllStringSubmatch(manualPage("settings.md"), -1) {
		settings[row[1]] = setting{row[2], row[3]}
	}
	for _, listed := range commandInHelp.FindAllStringSubmatch(help(""), -1) {
		command := listed[1]
		if !strings.Contains(manualPage("cli.md"), "`rote "+command) {
			t.Errorf("cli.md lacks rote %s", command)
		}
		var own []string
		for _, line := range flagInHelp.FindAllStringSubmatch(help(command), -1) {
			flag, shown, variable := line[1], line[2], line[3]
			switch row := settings[variable]; {
			case flag == "help":
			case variable == "":
				own = append(own, flag)
			case row.flag != flag:
				t.Errorf("settings.md lacks a row with %s and --%s", variable, flag)
			case variable != "ROTE_DATA" && !sameDefault(row.byDefault, shown): // that one depends on the user
				t.Errorf("settings.md gives %s the default %q, and rote %s has --%s=%s", variable, row.byDefault, command, flag, shown)
			}
			met[variable] = true
		}
		if written := flagsListed(command); !slices.Equal(slices.Sorted(slices.Values(own)), slices.Sorted(slices.Values(written))) {
			t.Errorf("rote %s has the flags %v, and cli.md lists %v", command, own, written)
		}
	}
	for variable := range settings {
		if !met[variable] {
			t.Errorf("settings.md has %s, which no command reads", variable)
		}
	}
}

func TestEveryVariableIsInSettings(t *testing.T) {
	settings, all := manualPage("settings.md"), pages()
	for _, name := range []string{"Dockerfile", "compose.yaml"} {
		all = append(all, page{name, string(Must(os.ReadFile(checkout + "/" + name)))})
	}
	for _, p := range all {
		for _, variable := range regexp.MustCompile(`\b(?:ROTE|OPENAI)_[A-Z_]+`).FindAllString(p.text, -1) {
			if !strings.Contains(settings, "| `"+variable+"` |") && !strings.HasPrefix(variable, "ROTE_SECRET_") {
				t.Errorf("%s has %s, which settings.md lacks", p.name, variable)
			}
		}
	}
}
