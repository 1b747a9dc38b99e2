package notation_test

import (
	"math/big"
	"slices"
	"strings"
	"testing"

	"rote/internal/model/notation"
)

func TestNumber(t *testing.T) {
	for want, spellings := range map[string][]string{
		"2400":    {"2400", "2,400", "2 400", "2'400", "2’400.00", "2\u202f400,00 €", "$2,400", "USD 2,400.00", "２，４００円", "+2400", "2400.", "2400,-", "٢٬٤٠٠"},
		"2.4":     {"2,40", "2.400", "2.4 kg", "2,4%", "%2,4", "R$ 2,40", "Fr. 2.40", "Rs.2.40", "2,40 zł", "2.4 m²", "2.4 km/h", "$2.40 USD"},
		"1415.5":  {"1.415,50", "1,415.50", "1 415,5", "EUR 1.415,50", "1415,500", "1.415,50 kr."},
		"-12.5":   {"-12.5", "−12,50", "(12.50)", "($12.50)", "$(12.50)", "-$12.50", "$-12.50", "USD -12.50", "12,50-", "12,50- €", "▲12.5"},
		"1234567": {"12,34,567", "₹12,34,567.00", "1.234.567", "1,234,567"},
		"0.4":     {"0,400", ".4", ",4", "$.40"},
		"7":       {"007", " 7 ", "7 Stück", "7件"},
		"10":      {"010"},
	} {
		number, _ := new(big.Rat).SetString(want)
		for _, text := range spellings {
			if got, ok := notation.Number(text); !ok || got.Cmp(number) != 0 {
				t.Errorf("Number(%q) = %v, want %s", text, got, want)
			}
		}
	}
}

func TestWhatIsNoNumber(t *testing.T) {
	for _, text := range []string{
		"", "-", "$", "2027-03-14", "14.03.2027", "3/4/27", "14 Mar", "9:30", "9 PM", "555-0142", "(202) 555-0143", "202 555 0143", "007x9",
		"K-1", "TOP-10", "INV 42", "A1", "Room 12", "12 Elm Street", "1,2,3", "1.2.3", "1,234.567,8", "1,234'567", "--5", "(-5)", "(5", "5k", "3万円",
		"1e3", "0x10", "12-A", "10.0.0.1", strings.Repeat("9", 200),
	} {
		if got, ok := notation.Number(text); ok {
			t.Errorf("Number(%q) = %v", text, got)
		}
	}
}

func TestADecimalMarkSettlesOnlyWhatIsOpen(t *testing.T) {
	for _, c := range []struct {
		text, withComma string
		certain         rune
	}{
		{"2.400", "2400", 0}, {"2,400", "2.4", 0}, {"240", "240", 0}, {"1 200", "1200", 0},
		{"2.40", "2.4", '.'}, {"2,40", "2.4", ','}, {"1,234,567", "1234567", '.'}, {"1.234.567", "1234567", ','},
		{"0.400", "0.4", '.'}, {"1 234,567", "1234.567", ','},
	} {
		want, _ := new(big.Rat).SetString(c.withComma)
		if got, ok := notation.NumberIn(c.text, ','); !ok || got.Cmp(want) != 0 {
			t.Errorf("NumberIn(%q, ',') = %v, want %s", c.text, got, c.withComma)
		}
		if got := notation.DecimalMark(c.text); got != c.certain {
			t.Errorf("DecimalMark(%q) = %q, want %q", c.text, got, c.certain)
		}
	}
}

func TestUnit(t *testing.T) {
	for text, want := range map[string]string{"12": "", "12A": "A", "-$3": "$", "3,50 €": "€", "no number": ""} {
		if got := notation.Unit(text); got != want {
			t.Errorf("Unit(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestNumbers(t *testing.T) {
	for text, want := range map[string][]string{
		"Delete 3 contacts worth $1,200.50?":     {"3", "1,200.50"},
		"Saldo: -1.415,50 € für 2 Konten.":       {"-1.415,50", "2"},
		"Payer 1\u202f200,50 € ?":                {"1\u202f200,50"},
		"連絡先を１２件削除しますか":                          {"１２"},
		"Job #33, K-1 and 4, 5":                  {"33", "1", "4", "5"},
		"In 2027 100 were sold":                  {"2027", "100"},
		"Due 2027-03-14 at 9:30, call 555-0142.": nil,
		"Code 007x9":                             nil,
	} {
		if got := notation.Numbers(text); !slices.Equal(got, want) {
			t.Errorf("Numbers(%q) = %q, want %q", text, got, want)
		}
	}
}
