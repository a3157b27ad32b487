//! One table for every language: detection, sentences, stop words and stems.

use summarize::PartOfSpeech::{Noun, Verb};
use summarize::{Document, KeywordExtractor, Language, Length, Summarizer};
use test_case::test_case;

use crate::sentences::units_of;

// A code, sentences with bars between them, a stop word, and two forms of one word.
#[test_case("en", "Dr. Amsel opened the bridge on Monday.|It was built with stone from the hills.", "the", "bridges bridge"; "en")]
#[test_case("de", "Dr. Amsel hat die Brücke am 3. Mai eröffnet.|„Sie ist z. B. aus Stein und nicht aus Holz.“|Das freut uns.", "die", "Brücken Brücke"; "de")]
#[test_case("fr", "M. Amsel a ouvert le pont de la ville.|« Il est en pierre ! »|Est-il solide ? demanda-t-elle dans la rue.", "le", "l’école écoles"; "fr")]
#[test_case("es", "El Sr. Amsel abrió el puente de la ciudad.|¿Es de piedra y no de madera?|¡Sí, como los otros!", "los", "puentes puente"; "es")]
#[test_case("pt", "O Sr. Amsel abriu a ponte da cidade.|Ela não é de madeira, mas foi feita com as pedras do rio.", "da", "pontes ponte"; "pt")]
#[test_case("it", "Il dott. Amsel ha aperto il ponte della città.|Non è di legno, ma della pietra che viene dal fiume.", "della", "dell'isola isole"; "it")]
#[test_case("nl", "Dhr. Amsel heeft de brug van de stad geopend.|Het is o.a. een brug die niet van hout is.", "het", "boeken boek"; "nl")]
#[test_case("ru", "Проф. А. С. Амзель открыл мост в 1999 г. в центре города.|«Он крепкий?» — спросил мальчик.|Это был новый мост.", "он", "мосты мост"; "ru")]
#[test_case("ar", "افتتح الجسر الجديد في المدينة أمس.|هل هو مصنوع من الحجر؟|نعم إنه كذلك.", "في", "الكتاب كتاب"; "ar")]
#[test_case("da", "Broen blev åbnet den 3. maj af byens borgmester.|Den er ikke af træ, men jeg ved ikke, hvad den er lavet af.", "og", "hestene hest"; "da")]
#[test_case("no", "Brua ble åpnet av ordføreren i går.|Den er ikke av tre, men jeg vet ikke hva den er laget av eller hvem som bygde den.", "og", "bilene biler"; "no")]
#[test_case("sv", "Bron öppnades av stadens borgmästare i går.|Den är inte av trä, och jag vet inte vad den är gjord av.", "och", "bilarna bilar"; "sv")]
#[test_case("fi", "Silta avattiin eilen kaupungin keskustassa.|Se ei ole puuta, mutta hän ei tiedä, mistä se on tehty.", "ja", "talossa talo"; "fi")]
#[test_case("hu", "A hidat tegnap nyitották meg a városban.|Ez nem egy fahíd, és azt mondják, hogy nagyon erős.", "és", "házak ház"; "hu")]
#[test_case("ro", "Podul a fost deschis ieri în centrul orașului.|El nu este din lemn, dar este mai mare decât cel vechi.", "este", "podului podul"; "ro")]
#[test_case("tr", "Köprü dün şehrin merkezinde açıldı.|Bu köprü çok güçlü ve eski köprüden daha büyük görünüyor.", "ve", "KIZLAR kız"; "tr")]
#[test_case("el", "Η γέφυρα άνοιξε χθες στην πόλη.|Είναι φτιαγμένη από πέτρα.", "και", "δρόμοι δρόμος"; "el")]
#[test_case("ta", "புதிய பாலம் நேற்று திறக்கப்பட்டது.|அது கல்லால் கட்டப்பட்டது.", "ஒரு", "அரசர்கள் அரசர்"; "ta")]
#[test_case("zh", "新的大桥昨天开通了。|“它是石头做的吗？”|是的！", "的", "城市 城市"; "zh")]
#[test_case("ja", "新しい橋が昨日開通しました。|「石でできている。」と彼は言った。", "の", "ｶﾒﾗ カメラ"; "ja")]
#[test_case("th", "สะพานใหม่เปิดเมื่อวานนี้ในเมือง", "และ", "สะพาน สะพาน"; "th")]
#[test_case("hi", "नया पुल कल शहर में खोला गया है।|यह पत्थर से बना हुआ है और बहुत मजबूत है।", "में", "लड़कों लड़का"; "hi")]
#[test_case("pl", "Nowy most został wczoraj otwarty w centrum miasta.|Jest zbudowany z kamienia, który przywieziono z gór.", "się", "MOSTY most"; "pl")]
#[test_case("ko", "새 다리가 어제 개통되었다.|그것은 돌로 만들어졌다.", "", "다리 다리"; "ko")]
fn is_detected_split_stopped_and_stemmed(
    code: &str,
    sentences: &str,
    stop_word: &str,
    forms: &str,
) {
    let language: Language = code.parse().unwrap();
    let documents = [Document::from_text(sentences.replace('|', " "))];
    assert_eq!(Language::detect(&documents), language);
    assert_eq!(units_of(&documents[0], None), sentences.split('|').collect::<Vec<_>>());

    let words = Document::from_text(format!(
        "{stop_word} {}",
        forms.replace(' ', &format!(" {stop_word} "))
    ));
    let found = KeywordExtractor::new()
        .language(language)
        .parts_of_speech(&[Noun, Verb])
        .max_words(1)
        .extract(&words);
    assert_eq!(
        found.phrases.iter().map(|phrase| phrase.count).collect::<Vec<_>>(),
        [2],
        "{found:?}"
    );
}

#[test_case("pl", "Most otworzył prof. Jan Wrona przy ul. Długiej.|Stała tam 2. Armia.|Potem odeszła."; "pl")]
#[test_case("de", "Dort regierte Otto II. Rotbart bis zum 19. Jahr.|Es steht in Kapitel 4.|Leser wissen das."; "de")]
#[test_case("el", "Πού είναι το πλοίο\u{37E}|«Έφυγε;»|Κανείς δεν ξέρει."; "el")]
#[test_case("zh", "馆长说：“图书馆三月闭馆。屋顶需要修理。”|工程需要两个月。"; "zh")]
#[test_case("ja", "「閉めます。直します。」の札が出た。|「閉じない引用。|次の文。"; "ja")]
fn sentences_end_where_the_bars_are(code: &str, example: &str) {
    let units = units_of(&Document::from_text(example.replace('|', " ")), code.parse().ok());
    assert_eq!(units, example.split('|').collect::<Vec<_>>());
}

#[test]
fn a_semicolon_ends_a_sentence_only_before_a_function_word_with_a_capital() {
    let units = units_of(
        &Document::from_text("Llegó tarde; El tren &quot;rápido&quot;. Fin; fin."),
        "es".parse().ok(),
    );
    assert_eq!(units, ["Llegó tarde;", "El tren &quot;rápido&quot;.", "Fin; fin."]);
}

#[test]
fn polish_key_words_have_one_entry_for_all_forms_of_a_word() {
    let document = Document::from_text("Kot śpi na oknie. Kota nie ma w domu. Koty lubią mleko.");
    let found = KeywordExtractor::new().language("pl".parse().ok()).max_words(1).extract(&document);
    let cats = found.phrases.iter().filter(|phrase| phrase.text.starts_with("Kot"));
    assert_eq!(cats.map(|phrase| phrase.count).collect::<Vec<_>>(), [3], "{found:?}");
}

#[test]
fn doubtful_latin_text_is_english() {
    for text in [
        "Fog",
        "Otters swim. Granite cracks. Bells ring.",
        "Los Angeles, San Diego, La Paz, El Paso budget data",
    ] {
        assert_eq!(Language::detect(&[Document::from_text(text)]), Language::ENGLISH, "{text}");
    }
}

#[test]
fn a_language_is_named_by_its_code_or_its_name() {
    assert_eq!(
        ["DE", "german", "de-CH"].map(|name| name.parse::<Language>().unwrap().code()),
        ["de"; 3]
    );
}

#[test]
fn a_word_budget_counts_real_words_without_spaces() {
    let document = Document::from_text("我们喜欢音乐。");
    let within = |words| {
        Summarizer::new().length(Length::Words(words)).unwrap().summarize(&document).to_string()
    };
    assert_eq!([within(3), within(2)], ["我们喜欢音乐。\n", "我们喜欢…\n"]);
}

#[test]
fn a_negation_keeps_sentences_apart_in_any_language() {
    for (code, text) in [
        ("fr", "Il aime le pont. Il n’aime pas le pont."),
        ("fi", "Silta on auki. Silta ei ole auki."),
    ] {
        let summarizer = Summarizer::new()
            .language(code.parse::<Language>().unwrap())
            .length(Length::Ratio(1.0))
            .unwrap();
        assert_eq!(summarizer.summarize(&Document::from_text(text)).sentences().count(), 2);
    }
}
