package secret_test

import (
	"strings"
	"testing"

	"rote/internal/platform/secret"
)

// In each case, «» marks what must be masked.
func checkMarked(t *testing.T, scrub func(string) string, cases ...string) {
	t.Helper()
	for _, marked := range cases {
		var want strings.Builder
		for i, part := range strings.Split(strings.ReplaceAll(marked, "»", "«"), "«") {
			if i%2 == 1 {
				part = secret.Hidden
			}
			want.WriteString(part)
		}
		got := scrub(strings.NewReplacer("«", "", "»", "").Replace(marked))
		if got != want.String() {
			t.Errorf("%q became %q", marked, got)
		} else if again := scrub(got); again != got {
			t.Errorf("%q became %q when it was masked again", got, again)
		}
	}
}

func TestScrubMasksOnlyTheValue(t *testing.T) {
	checkMarked(t, secret.Scrub,
		"  password: «plumtree»\r\n  db: rasa\r\n",
		"password: «correct horse battery» # the old one",
		`  page-access-token: "«abc def»"`,
		`{"user": "pat", "clientSecret": "«a\"b»", "port": 5432}`,
		`body="{\"password\": \"«figtree»\"}"`,
		"export DB_PASSWORD=«p&ss;word»",
		`API_KEY = '«abcd1234»'`,
		`API_KEY: str = "«abcd1234»"`,
		`headers["Authorization"] = "«Bearer abc»"`,
		"connect(user='pat', password='«figtree»', port=1)",
		`token = os.getenv("SLACK_TOKEN", "«made-up»")`,
		"- POSTGRES_PASSWORD=${DB_PASSWORD:-«oaktree»}",
		"url: postgresql://rasa:«p@ss»@db:5432/rasa",
		"redis://:«oaktree»@cache",
		"GET /conversations/1/tracker?token=«thisismysecret»&include_events=ALL",
		"rasa run --enable-api --auth-token «thisismysecret» --debug",
		"Authorization: Bearer «notReal0notReal0»",
		"2026-01-01 ERROR Incorrect API key provided: «sk-notReal0notReal0».",
		"weather_key = '«q7Zr2mXv9Lk4Tb8Wn3Hs6»'",
		"my password is «Tr0ub4dor».",
		"private_key: |\n  «first line»\n  «second»\nother: 1\n",
		"-----BEGIN RSA PRIVATE KEY-----\n«bm90IGEgcmVhbCBrZXkgYXQgYWxs»\n«bm90cw==»\n-----END RSA PRIVATE KEY-----\nnext: line\n",
		"pay with «4111 1111 1111 1111» 12/29 please",
		"cards «5555555555554444» and «3782-822463-10005».",
		"2 «4111111111111111»",
		"DEBUG token=«"+strings.Repeat("long0", 100)+"», next",
	)
}

func TestScrubLeavesWhatABuilderDebugs(t *testing.T) {
	checkMarked(t, secret.Scrub,
		"slots:\n  password:\n    type: text\n",
		"- intent: password_reset",
		`utter_ask_password: "What is your password?"`,
		"password: ${DB_PASSWORD}",
		`secret: "<your secret>"`,
		"- password: null",
		`token_pattern: (?u)\b\w+\b`,
		"max_tokens: 256",
		`password = tracker.get_slot("password")`,
		"def sign_in(password: str, token: Optional[str] = None):",
		"connect(password=password, token=self.token)",
		"if password == other:",
		"token = access_token",
		`headers = {"Authorization": f"Bearer {token}"}`,
		"ERROR Invalid token: signature has expired",
		"my password is expired",
		"confidence 0.4111111111111111 at 1599673332550",
		"models/20250922-205638-asphalt-burst.tar.gz 04d9c94002c9404ca0b298ca602a8463",
		"order 4111111111111112, id a4111111111111111",
		"write to pat@example.org or call +1 202 555 0143",
		"pip install sk-learn-extras npm_config_cache",
		"cache_key: user_profile_settings_2",
	)
}

func TestScrubContacts(t *testing.T) {
	checkMarked(t, secret.ScrubContacts, "write to «pat@example.org» or call «+1 202 555 0143»", "order 1042 on 2026-03-14")
}

func TestACardIsNoCredential(t *testing.T) {
	if secret.HoldsCredential("4111 1111 1111 1111") || !secret.HoldsCredential("password: plumtree") {
		t.Error("only the password is a credential")
	}
}
