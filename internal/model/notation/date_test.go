package notation_test

import (
	"strings"
	"testing"
	"time"

	"rote/internal/model/notation"
)

func readings(text string) string {
	var all []string
	for _, date := range notation.Dates(text) {
		layout := time.DateOnly
		if date.HasClock {
			layout = time.DateTime
		}
		all = append(all, string(date.Order)+" "+date.Time().Format(layout))
	}
	return strings.Join(all, ", ")
}

func TestDates(t *testing.T) {
	for want, spellings := range map[string][]string{
		"ymd 2027-03-14": {"2027-03-14", "2027/3/14", "20270314", "2027年3月14日", "２０２７年３月１４日（日）", "2027년 3월 14일", "2027. 03. 14.", "2027. március 14."},
		"dmy 2027-03-14": {
			"14 Mar 2027", "14.03.2027", "14/3/2027", "14032027", "14-MAR-27", "Sunday, 14th of March 2027", "14. März 2027", "So., 14.03.2027",
			"14 mars 2027", "14 de marzo de 2027", "14 марта 2027 г.", "14 marca 2027", "14 maart 2027",
		},
		"dmy 2027-04-13":                 {"mar, 13 abr 2027"},
		"mdy 2027-03-14":                 {"March 14, 2027", "Mar. 14th, 2027", "03/14/2027", "3/14/27", "Sun Mar 14 2027"},
		"dmy 2027-04-03, mdy 2027-03-04": {"3/4/27", "03.04.2027"},
		"dmy 2027-03-14, ymd 2014-03-27": {"14/03/27"},
		"ymd 2027-03-14 21:30:00": {
			"2027-03-14T21:30", "2027-03-14 21:30:00", "2027-03-14T21:30:00.000Z", "2027-03-14T23:30:00+02:00", "2027-03-14T16:30-0500",
			"20270314T213000Z", "2027年3月14日 午後9時30分", "2027/03/14 21:30",
		},
		"mdy 2027-03-14 21:30:00": {"March 14, 2027 at 9:30 PM", "3/14/2027, 9:30:00\u202fPM", "Sun Mar 14 2027 22:30:00 GMT+0100 (Central European Time)"},
		"dmy 2027-03-14 21:30:00": {"Sun, 14 Mar 2027 21:30:00 GMT", "14.03.2027 um 21:30 Uhr", "14 mars 2027 à 21h30", "21:30 14/03/2027"},
		"": {
			"", "2027", "14 Mar", "March 2027", "2027-02-30", "2027-13-01", "2027-03-14 25:00", "1.2.3", "555-01-42", "5550-01-12", "2027-03/14",
			"INV-2027-03-14", "14 Bricks 2027", "12345678", "9:30", "2027-03-14 to 2027-03-15", "2027-03-14 09:30 10:30",
		},
	} {
		for _, text := range spellings {
			if got := readings(text); got != want {
				t.Errorf("Dates(%q) = %q, want %q", text, got, want)
			}
		}
	}
}

func TestMonthsOfTheMainLanguagesHaveOneReading(t *testing.T) {
	for _, names := range []string{
		"Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec",
		"Jan. Feb. Mär. Apr. Mai Juni Juli Aug. Sept. Okt. Nov. Dez.",
		"janv. févr. mars avr. mai juin juil. août sept. oct. nov. déc.",
		"ene feb mar abr may jun jul ago sep oct nov dic",
		"gen feb mar apr mag giu lug ago set ott nov dic",
		"jan fev mar abr mai jun jul ago set out nov dez",
		"jan feb mrt apr mei jun jul aug sep okt nov dec",
	} {
		for i, name := range strings.Fields(names) {
			if date, ok := notation.OneDate("5 "+name+" 2027", ""); !ok || int(date.Month) != i+1 {
				t.Errorf("%s is read as %q", name, readings("5 "+name+" 2027"))
			}
		}
	}
}

func TestSame(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want bool
	}{
		{"2027-03-14", "14 Mar 2027", true},
		{"2027-03-14", "2027-03-14T09:30:00Z", true},
		{"2027-03-14 09:30", "2027-03-14T09:30:00+02:00", true},
		{"2027-03-14T23:30Z", "2027-03-15T01:30+02:00", true},
		{"1965-03-14", "3/14/65", true},
		{"1965-03-14", "2065-03-14", false},
		{"2027-03-14", "2027-03-15", false},
		{"2027-03-14 09:30", "2027-03-14 21:30", false},
		{"2027-03-14T09:30Z", "2027-03-14T09:30+02:00", false},
	} {
		a, b := notation.Dates(c.a)[0], notation.Dates(c.b)[0]
		if a.Same(b) != c.want || b.Same(a) != c.want {
			t.Errorf("%q and %q: want %v", c.a, c.b, c.want)
		}
	}
}

func TestAnOrderSettlesOnlyWhatIsOpen(t *testing.T) {
	for _, c := range []struct {
		text  string
		order notation.Order
		want  string
	}{
		{"05/06/2027", "", ""}, {"05/06/2027", notation.YMD, ""}, {"05/06/2027", notation.DMY, "2027-06-05"}, {"05/06/2027", notation.MDY, "2027-05-06"},
		{"05/05/2027", "", "2027-05-05"}, {"25/06/2027", notation.MDY, "2027-06-25"}, {"soon", notation.DMY, ""},
	} {
		var got string
		if date, ok := notation.OneDate(c.text, c.order); ok {
			got = date.Time().Format(time.DateOnly)
		}
		if got != c.want {
			t.Errorf("OneDate(%q, %q) = %q, want %q", c.text, c.order, got, c.want)
		}
	}
}

func TestClock(t *testing.T) {
	for want, spellings := range map[string][]string{
		"9h30m0s":  {"9:30", "09:30:00", "9:30 AM", "9:30a.m.", "9h30", "９：３０", "9時30分", "午前9:30", "9:30 Uhr"},
		"21h30m0s": {"21:30", "9:30 PM", "9:30pm", "下午9:30", "오후 9시 30분"},
		"21h0m0s":  {"9 pm"},
		"15m0s":    {"12:15 AM", "0:15"},
		"12h15m7s": {"12:15:07 PM", "12:15:07.250"},
		"":         {"", "9", "930", "9.30", "24:00", "9:60", "13:00 PM", "9:3", "2027-03-14 09:30"},
	} {
		for _, text := range spellings {
			var got string
			if clock, ok := notation.Clock(text); ok {
				got = clock.String()
			}
			if got != want {
				t.Errorf("Clock(%q) = %q, want %q", text, got, want)
			}
		}
	}
}
