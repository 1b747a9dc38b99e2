package skill

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// The lists in this file only narrow what may heal. Whether a write leaves is for its contract to say.

var (
	negations = wordSet("no not don dont never without non un stop cancel undo disable off skip later nicht kein keine ohne pas sans ne не нет без " +
		"out não nao sem sin niet geen zonder nie bez senza inte ej ikke ei değil")
	contraries   = wordSet("hide hidden private public block exclude mute deny offline")
	conjunctions = wordSet("and then und et puis y e en и")
	// fillers say nothing of what a button does.
	fillers = wordSet("the a an this my your it now to for of please changes change form details entry record item data settings " +
		"jetzt änderungen le la les el los las il lo o os as de des cambios modifications modifiche alterações wijzigingen")
)

// deeds are what a control may do that must not come or go with a new name. The words of one line count as the same deed.
var deeds = meaningsFrom(
	"all every everything everyone selected | alle alles tout tous toutes todo todos todas tudo tutto tutti все всё wszystko 全部 すべて",
	"other others another | weitere autre otro", "as copy duplicate | kopie kopieren copie copier copia copiar", "only | nur seulement",
	"draft template | entwurf vorlage brouillon borrador bozza rascunho concept черновик 草稿 下書き",
	"preview test validate | vorschau prüfen aperçu anteprima",
	"permanently forever force anyway purge destroy wipe | endgültig définitivement",
	"delete remove erase trash drop | löschen entfernen supprimer effacer eliminar borrar quitar elimina eliminare rimuovi excluir remover apagar "+
		"verwijderen usuń удалить 删除 削除",
	"discard reset clear revert | verwerfen leeren zurücksetzen réinitialiser descartar limpiar azzera сбросить 重置",
	"abort | abbrechen stornieren annuler cancelar annulla annuleren anuluj отмена отменить 取消 キャンセル",
	"back previous | zurück retour précédent atrás volver indietro voltar terug назад 返回 戻る",
	"close | schließen fermer cerrar chiudi fechar sluiten закрыть 关闭 閉じる", "reopen restore | wiederherstellen restaurer restaurar",
	"archive | archivieren archiver archivar archivia arquivar archiveren архивировать",
	"approve accept | genehmigen freigeben annehmen approuver accepter aprobar aceptar approva aprovar goedkeuren одобрить 批准 承認",
	"reject decline deny refuse | ablehnen refuser rejeter rechazar rifiuta rejeitar afwijzen отклонить 拒绝 却下",
	"revoke withdraw retract terminate | widerrufen kündigen révoquer résilier revocar",
	"block ban blacklist blocklist suspend deactivate | sperren deaktivieren bloquer désactiver bloquear desactivar blocca blokkeren заблокировать",
	"publish | veröffentlichen publier publicar pubblica publiceren опубликовать 发布 公開",
	"pay buy purchase charge | bezahlen zahlen kaufen payer acheter pagar comprar paga acquista betalen kopen оплатить купить 支付 購入",
	"refund | erstatten rembourser reembolsar", "subscribe | abonnieren abonner suscribir", "merge | zusammenführen fusionner",
	"overwrite replace | überschreiben ersetzen remplacer reemplazar", "notify broadcast | benachrichtigen notifier notificar",
)

// The meanings of the words that only send a form, or open something.
const (
	meansSave = iota + 1
	meansSend
	meansCreate
	meansUpdate
	meansOnward
)

// plainWords has the lines of those meanings first.
var plainWords = meaningsFrom(
	"save submit ok okay done apply confirm finish complete store | speichern sichern übernehmen bestätigen fertig enregistrer sauvegarder "+
		"valider confirmer soumettre guardar confirmar aplicar salva salvare conferma salvar gravar opslaan bevestigen zapisz spara сохранить 保存 提交 确定",
	"send | senden absenden abschicken envoyer enviar invia verzenden versturen wyślij skicka отправить 发送 送信",
	"add create new register | hinzufügen anlegen erstellen neu neuer neue ajouter créer nouveau añadir agregar crear nuevo aggiungi crea adicionar criar "+
		"toevoegen dodaj добавить создать 添加 追加",
	"update edit modify | aktualisieren bearbeiten ändern modifier actualizar editar modifica aggiorna bewerken изменить 更新 编辑 編集",
	"next continue proceed | weiter fortfahren suivant continuer siguiente continuar avanti continua volgende далее 下一步 次へ",
	"search find filter | suchen rechercher buscar cerca zoeken найти 搜索 検索",
	"view open show | öffnen anzeigen ansehen voir ouvrir ver abrir apri",
	"exit leave | beenden quitter salir",
)

var durations = meaningsFrom("seconds", "minutes", "hours", "days", "weeks", "months", "years")

// rivals are labels of which each names another field, or another unit for the same number.
var rivals = []wordList{
	meaningsFrom("eur euro euros €", "usd dollar dollars $", "gbp £", "chf", "jpy yen ¥", "cent cents pence", "percent %"),
	meaningsFrom("kg kilograms", "g grams", "lb lbs pounds", "tonnes tons"),
	durations,
	meaningsFrom("net netto", "gross brutto"), meaningsFrom("min minimum", "max maximum"),
	meaningsFrom("start from sender", "end until recipient"), meaningsFrom("internal private", "public"),
}

// wordList has words by their meaning.
type wordList map[string]listedWord

type listedWord struct {
	// meaning counts the word's line from 1.
	meaning int
	english bool
}

// meaningsFrom makes a list from lines that each have one meaning. The words after a bar are not English.
func meaningsFrom(lines ...string) wordList {
	meanings := wordList{}
	for i, line := range lines {
		english, others, _ := strings.Cut(line, "|")
		for word := range strings.FieldsSeq(others) {
			meanings[word] = listedWord{meaning: i + 1}
		}
		for word := range strings.FieldsSeq(english) {
			meanings[word] = listedWord{meaning: i + 1, english: true}
		}
	}
	return meanings
}

// meaningsOf returns the lines of a list that have any of the words, in order. A script without spaces may have one inside a longer run.
func meaningsOf(words []string, list wordList) []int {
	var found []int
	for _, word := range words {
		if listed, ok := list[word]; ok {
			found = append(found, listed.meaning)
		}
		if !isUnspaced(word) {
			continue
		}
		for part, listed := range list {
			if isUnspaced(part) && strings.Contains(word, part) {
				found = append(found, listed.meaning)
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func isUnspaced(word string) bool {
	return strings.ContainsFunc(word, func(r rune) bool { return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) })
}

// seemsEnglish reports whether a name has no letter, and no listed word, of another language.
func seemsEnglish(name string) bool {
	return !slices.ContainsFunc(wordsOf(name), func(word string) bool {
		listed := cmp.Or(plainWords[word], deeds[word])
		return listed.meaning != 0 && !listed.english || strings.ContainsFunc(word, func(r rune) bool { return r > unicode.MaxASCII })
	})
}
