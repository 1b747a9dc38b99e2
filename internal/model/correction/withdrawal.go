package correction

// Withdrawal is why a correction that had never worked was switched off.
type Withdrawal string

// The reasons for a withdrawal.
const (
	Failed    Withdrawal = "failed"
	Stopped   Withdrawal = "stopped"
	Incorrect Withdrawal = "incorrect"
	Replaced  Withdrawal = "replaced"
)

var withdrawalWords = map[Withdrawal]string{
	Failed:    "it failed on its first use",
	Stopped:   "the coached run in which it was made did not succeed",
	Incorrect: "a person found the run that used it incorrect",
	Replaced:  "a second fix of the same step replaced it",
}

// Words completes "It was withdrawn, because …".
func (w Withdrawal) Words() string { return withdrawalWords[w] }
