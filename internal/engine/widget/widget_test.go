package widget_test

import (
	"reflect"
	"testing"
	"time"

	"rote/internal/engine/observed"
	"rote/internal/engine/widget"
	"rote/internal/model/skill"
)

func TestASeekerReachesAValueByMovesThatItLearns(t *testing.T) {
	arrows := []observed.Move{{Name: "a", Leans: -1}, {Name: "b", Leans: -1}, {Name: "c", Leans: 1}, {Name: "d", Leans: 1}}
	calendar := map[string]float64{"a": -12, "b": -1, "c": 1, "d": 12}
	for name, c := range map[string]struct {
		amounts   map[string]float64
		distance  float64
		mostMoves int
		reached   bool
	}{
		"the next month":              {calendar, 1, 1, true},
		"a month back, past a year":   {calendar, -1, 5, true},
		"thirty years back":           {calendar, -365, 36, true},
		"arrows that are mirrored":    {map[string]float64{"b": 1, "c": -1}, 3, 8, true},
		"a value between two notches": {map[string]float64{"b": -5, "c": 5}, 7, 6, false},
		"nothing moves":               {nil, 2, 4, false},
	} {
		var seeker widget.Seeker
		left, made := c.distance, 0
		for ; left != 0 && made <= c.mostMoves; made++ {
			place := seeker.Next(left, arrows)
			if place < 0 {
				break
			}
			move := arrows[place].Name
			left -= c.amounts[move]
			seeker.Saw(move, c.amounts[move])
		}
		if left == 0 != c.reached || made > c.mostMoves {
			t.Errorf("%s: %v is left after %d moves", name, left, made)
		}
	}
}

func TestAMonthIsReadFromItsLabelsOrItsCaption(t *testing.T) {
	for want, months := range map[string][]observed.Month{
		"2031-03-01": {
			{Caption: "‹ March 2031 › Su Mo"}, {Caption: "2031 Mär"}, {Caption: "marzo de 2031 lun mar"}, {Caption: "2031年3月 日 月"},
			{Caption: "Jan 4, 2029 March 2031"}, {Caption: "April 2031", Labels: []string{"row-2031", "Saturday, 15 March 2031"}},
		},
		"": {{Caption: "March"}, {Caption: "Seats 2031"}, {Labels: []string{"2031-03-14"}}},
	} {
		for _, month := range months {
			var got string
			if read := widget.MonthsShown([]observed.Month{month}); read != nil {
				got = read[0].Day(1).Time().Format(time.DateOnly)
			}
			if got != want {
				t.Errorf("%+v is read as %q, want %q", month, got, want)
			}
		}
	}
	if months := widget.MonthsShown([]observed.Month{{Caption: "May 2031"}, {Caption: "May 2031"}}); months != nil {
		t.Errorf("two calendars are taken for one that shows %v", months)
	}
}

func TestTheTaughtDaySettlesTheOrderOfADate(t *testing.T) {
	june := widget.MonthsShown([]observed.Month{{Caption: "June 2031"}})[0]
	template, dayFirst := widget.DateTemplate(june.Day(5), []string{"Ida", "05/06/2031"})
	if day, certain := widget.DayMeant("02/03/2031", dayFirst); template != "{{slot:2}}" || !certain || day.Month != time.March {
		t.Errorf("%s: 02/03/2031 is %v, certain %v", template, day, certain)
	}
	_, unknown := widget.DateTemplate(june.Day(5), []string{"2031-06-05"})
	if day, certain := widget.DayMeant("02/03/2031", unknown); certain {
		t.Errorf("02/03/2031 is taken for %v, though nothing says in which order it is", day)
	}
}

func TestWhatAClickOnAnOptionDid(t *testing.T) {
	type offer = observed.Offer
	oak, ash := []string{"Oak"}, []string{"Ash"}
	for name, c := range map[string]struct {
		before, after offer
		declared      bool
		want          *skill.Pick
	}{
		"one choice":             {offer{Exact: true, Chosen: ash}, offer{Chosen: oak}, false, &skill.Pick{Shown: true, Closes: true}},
		"a list that stays":      {offer{Exact: true}, offer{Chosen: oak, Open: true}, false, &skill.Pick{Shown: true, Several: true}},
		"a choice taken out":     {offer{Chosen: oak}, offer{Open: true}, true, &skill.Pick{Shown: true, Several: true, Drops: true}},
		"chips that lie apart":   {offer{Several: true, Selected: "false"}, offer{}, true, &skill.Pick{Several: true, Closes: true}},
		"a button that asks":     {offer{Exact: true, Chosen: oak}, offer{Chosen: oak}, false, nil},
		"a command in a menu":    {offer{Exact: true, Chosen: ash}, offer{Chosen: ash}, false, nil},
		"the choice that it had": {offer{Chosen: oak}, offer{Chosen: oak}, true, &skill.Pick{Closes: true}},
	} {
		if got := widget.LearnPick("Oak", c.before, c.after, c.declared); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestAPickIsDoneOnlyByTheWholeOption(t *testing.T) {
	pick := &skill.Pick{Shown: true, Several: true}
	for name, c := range map[string]struct {
		offer observed.Offer
		done  bool
	}{
		"its chip":                   {observed.Offer{Chosen: []string{"Ash", "Oak"}}, true},
		"a list with commas":         {observed.Offer{Chosen: []string{"Ash, Oak"}, Selected: "true"}, true},
		"an option with a comma":     {observed.Offer{Chosen: []string{"Oak, red"}, Selected: "false"}, false},
		"a longer option":            {observed.Offer{Chosen: []string{"Oakum"}}, false},
		"only typed and highlighted": {observed.Offer{Typed: []string{"Oak"}, Selected: "true"}, false},
	} {
		if got := widget.IsDone(pick, c.offer, "Oak"); got != c.done {
			t.Errorf("%s: done is %v", name, got)
		}
	}
}
