package secret_test

import (
	"strings"
	"testing"

	"rote/internal/platform/secret"
)

func TestDetect(t *testing.T) {
	for kind, texts := range map[string][]string{
		"an e-mail address": {"ann+tag@mail.example.com", "write to jörg@müller.example", "иван@пример.рф", "ａｎｎ＠ｅｘａｍｐｌｅ．ｃｏｍ", "ann%40example.com"},
		"a phone number": {"+44 20 7946 0958", "+447700900123", "+(49) 30 1234567", "415-555-0199", "415.555.0199", "1-800-555-0199", "020 7946 0958",
			"07700900123", "06.12.34.56.78", "03-1234-5678", "030/1234567", "0044 20 7946 0958", "8 (495) 123-45-67", "138 0013 8000", "(11) 91234-5678",
			"０９０－１２３４－５６７８", "+٩٧١ ٥٠ ١٢٣ ٤٥٦٧", "415\u2011555\u20110199", "tel:4155550199"},
		"a card number": {"5555555555554444", "3782 822463 10005", "4242-4242-4242-4242 12 30", "in 2026 4242 4242 4242 4242",
			"4242\u00a04242\u00a04242\u00a04242", "my card is 4222222222222", "order 4242 4242 4242 4242", "order 7, 6200000000000005", "36227206271667"},
		"a social security number": {"SSN 123-45-6789", "123 45 6789"},
		"a bank account number":    {"DE89 3704 0044 0532 0130 00", "NL91ABNA0417164300 "},
		"a key or token": {"sk-proj-madeup", "sk_test_madeupkey", "ghp_madeupmadeup", "glpat-madeUp0000", "hf_madeUpKey00", "SG.madeUp0000.madeUp0000",
			"AKIAMADEUPMADEUP", "eyJmYWtlIjoxfQ.bWFkZXVw.c2ln", "bearer made.up.token1", "Basic bWFkZTp1cDEy", "rote_" + strings.Repeat("a", 40), "Basic bWFkZTp1cDE=", "-----BEGIN PGP PRIVATE KEY BLOCK-----\nmade up",
			"0a1b2c3d4e5f60718293a4b5c6d7e8f9", "mAdE7uP/kEy3Zq9+xWv2Lp/Rt5nB", "mAdE7uP-kEy3Zq9_xWv2Lp-Rt5nB"},
		"a password": {"password: madeup", "DB_PASSWORD=madeup", `{"password": "madeup"}`, "пароль: выдумка", "密码：madeup"},
		"an address with credentials": {"postgres://ann:madeup@db/shop", "https://shop.test/?access_token=x", "https://shop.test/a;jsessionid=MADEUP",
			"https://shop.test/f?X-Amz-Signature=madeupmadeup"},
		"": {"", "Blue suede boots", "14.03.2026 09:30", "01-02-2026 10:15", "01/02/26 - 03/04/26", "2026-03-14T09:30:00+02:00", "2026-03-14 2026-03-20",
			"1 250 000,00", "+1250.50", "+40.7127753", "10.20.30.40", "v1.20.3", "02134-1234", "INV-2026-0001-000123", "PO20260314000123", "978-3-16-148410-0",
			"490154203237518", "356938035643809", "4000000000006", `Refund order "4000000000000002"`, "Tracking no. 5555555555554444", "Basic Plan2026Monthly",
			"1Z999AA10123456784", "1773480600000", "123e4567-e89b-12d3-a456-426614174000", "logo@2x.png", "react@18.2.0", "@ann", "sk-learn-docs",
			"Donaudampfschifffahrtsgesellschaft", "SamsungGalaxyS24Ultra256GB", "Quarterly_Report_2026_Final_v2.xlsx", "bearer certificates",
			"https://shop.test/products/iPhone15ProMax/reviews?page=2&code=DE", "Password is required", "Password: incorrect.", "Use {{secret:shop}}", "https://ann:{{}}@localhost/", "删除所有订单"},
	} {
		for _, text := range texts {
			if got := secret.Detect(text); got != kind {
				t.Errorf("Detect(%q) = %q, want %q", text, got, kind)
			}
			if redacted := secret.Redact(text, "#"); (redacted == text) != (kind == "") || secret.Detect(redacted) != "" {
				t.Errorf("Redact(%q) = %q", text, redacted)
			}
		}
	}
}

func TestDetectInURL(t *testing.T) {
	for address, want := range map[string]bool{
		"/call?to=%2B44%2020%207946%200958": true, "/pay?off=5%&card=4242+4242+4242+4242": true, "/find?q=red+boots&off=5%": false,
	} {
		if got := secret.DetectInURL(address); (got != "") != want {
			t.Errorf("%s: %q", address, got)
		}
	}
}

func TestDetectInTask(t *testing.T) {
	for want, tasks := range map[bool][]string{
		true: {"Log in as ann with password madeup", "Sign in, my PIN is 0000", "Change Ann's password to madeup", "Войди с паролем выдумка", "Mail ann@example.com"},
		false: {`Log in with password "…"`, "Log in with password {{secret:shop}}", "Reset the password", "Send the password to Ann",
			"Enter the password and sign in", "Write a note and pin Ann's reply", `Set password: "…"`},
	} {
		for _, task := range tasks {
			if got := secret.DetectInTask(task); (got != "") != want {
				t.Errorf("%s: %q", task, got)
			}
		}
	}
}

func TestRedactCredentialsKeepsATaskRecognisable(t *testing.T) {
	got := secret.RedactCredentials("Give ann@example.com the key ghp_madeupmadeup for 0a1b2c3d4e5f60718293a4b5")
	if want := "Give ann@example.com the key " + secret.Hidden + " for 0a1b2c3d4e5f60718293a4b5"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestRedactCell(t *testing.T) {
	for _, c := range [][3]string{
		{"Order no.", "123-45-6789", "123-45-6789"},
		{"Notes", "123-45-6789", secret.Hidden},
		{"Order", "4242 4242 4242 4242 12 30", secret.Hidden + " 12 30"},
		{"Card for the order", "4000000000000002", secret.Hidden + "0002"},
		{"Visa", "4222222222222", secret.Hidden + "2222"},
		{"Item", "4222222222222", "4222222222222"},
	} {
		if got := secret.RedactCell(c[0], c[1]); got != c[2] {
			t.Errorf("%s under %s: %s", c[1], c[0], got)
		}
	}
}

func TestSensitiveField(t *testing.T) {
	for _, c := range []struct {
		value, clues string
		want         bool
	}{
		{"madeup", "current-password|#txtpwd|#userpass|#OTPCode|#cvv2|one-time-code|cc-number|[name='client_secret']|#APIKey|#pincode|Security answer|" +
			"Mot de passe|Hasło|Şifre|Введите пароль|验证码|पासवर्ड|كلمة المرور|Código de verificación|Bestätigungscode", true},
		{"madeup", "#shipping|#compass|#spinner|#keyword|#author|#secretary|#footprint|Token name|Password hint|Boarding pass|#code|#phone-model", false},
		{"123456", "#code|Código|Код из SMS", true},
		{"123456", "#postal-code|Product code|#quantity|#order", false},
		{"4155550199", "tel|#phoneNumber|#phonenumber|Telefonnummer|電話番号", true},
		{"4155550199", "#order|#hotel|#headphones", false},
	} {
		for clue := range strings.SplitSeq(c.clues, "|") {
			if got := secret.SensitiveField(c.value, clue); got != c.want {
				t.Errorf("%q into %q: %v", c.value, clue, got)
			}
		}
	}
}
