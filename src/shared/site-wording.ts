// How chat sites word their own notices and buttons, in their commonest languages. Wording is the second witness to a
// failure: these patterns are only tried on text that its place or its timing has already made suspect.

const anyOf = (...lines: string[]) => new RegExp(lines.join("|"), "iu");
const whole = (...lines: string[]) => new RegExp(`^\\P{L}*(?:${lines.join("|")})\\P{L}*$`, "iu");

const limit = anyOf(
  "(?<!\\p{L})l[ií]mit(?!ations)|too many|too (quickly|fast|often)|quota|HTTP 429|\\b429\\b|usage cap|message cap",
  "out of (free )?(messages|credits)|(no|insufficient|not enough) (more )?(messages|credits|balance)|zu viele|kontingent",
  "(nutzungs|nachrichten|tages)limit|trop de|demasiad[oa]s|cuota|muitas (solicita|requisi)|troppe|te veel|zbyt wiele",
  "çok fazla|terlalu banyak|quá nhiều|лимит|ліміт|слишком (много|часто)|多すぎ|上限|制限|限额|限額|额度|频繁|頻繁|过多|過多",
  "한도|너무 많|الحد الأقصى|सीमा",
);
/** A prompt or a conversation that is too long is no reason to wait. */
const size = anyOf("length|too long|context|characters|file size|zu lang|trop long|demasiado larg|长度|長さ|길이|длин");
const failure = anyOf(
  "error|fail|went wrong|try again|unavailable|overloaded|capacity|is busy|could(n.t| not)|unable to|timed out",
  "fehler|fehlgeschlagen|schiefgelaufen|erreur|échec|échoué|réessay|salió mal|\\berro\\b|falh|fout|błąd|\\bhata|kesalahan",
  "lỗi|ошибк|не удалось|помилк|エラー|失敗|問題が発生|错误|錯誤|失败|出错|繁忙|오류|실패|خطأ|त्रुटि",
);
const busyLine = [
  "(the |our )?(server|service|system|model)s? (is|are) (currently |temporarily |too )?(busy|overloaded|unavailable|at capacity)",
  "we(.re| are) (currently )?experiencing (\\p{L}+ )?high (demand|traffic)|too many requests",
  "der (server|dienst) ist (\\p{L}+ )?(ausgelastet|überlastet|beschäftigt)|le serv(eur|ice) est (\\p{L}+ )?(occupé|surchargé|indisponible)",
  "(el|o) servidor está (ocupado|sobrec?arr?e?gado|saturado)|il server è (occupato|sovraccarico)|сервер (занят|перегружен)",
  "(服务器?|系统|伺服器|系統)(繁忙|忙)|サーバー?が(混|ビジー)|서버가 (혼잡|바쁩|사용 중)",
];
const errorLine = [
  "something (has gone|went) wrong|an? (\\p{L}+ )?error (has )?occurred|(network|internal server|connection) error\\s*([.:!]|$)",
  "there was (an error|a problem) (generating|processing|connecting)|(I )?encountered an error|error: |request (failed|timed out)",
  "(failed|unable) to (generate|get|fetch)( an?| the)? (response|reply|answer)|you.ve (reached|hit) (your|the) .{0,30}limit",
  "etwas ist schiefgelaufen|(es ist )?ein fehler (ist )?aufgetreten|une erreur (s.est produite|est survenue)",
  "algo (salió mal|ha ido mal|deu errado)|(se ha producido|ha ocurrido|ocurrió|ocorreu) u[nm] erro|si è verificato un errore",
  "er is (iets misgegaan|een fout)|wystąpił błąd|bir hata oluştu|что-то пошло не так|произошла ошибка|出错了|出了点问题",
  "(发生|發生|出现|网络)(了)?(错误|錯誤|异常)|(エラー|問題)が発生しました|(오류|문제)가 발생했습니다",
];
const apology = "sorry|oops|uh.oh|hmm|entschuldigung|désolé|lo siento|desculpe|извините|抱歉|对不起|申し訳|죄송";
const opening = (lines: string[]) => new RegExp(`^\\P{L}*((${apology})\\P{L}+)?(${lines.join("|")})`, "iu");

export const wording = {
  busyLine: opening(busyLine),
  /** The start of a line that a site shows in place of an answer. */
  failureLine: opening([...busyLine, ...errorLine]),
  /** What stands where a reply was taken back. */
  withdrawal: anyOf(
    apology,
    "polic(y|ies)|guidelines|removed|can(.|no)t (help|assist|continue)|something else|richtlinie|entfernt|supprimé|eliminad",
    "удал[её]н|无法(回答|给)|换个话题|撤回|削除|삭제",
  ),
  /** Not Regenerate, which a finished reply has too. */
  retry: whole(
    "retry|try again|resend|(erneut|nochmal|noch einmal) versuchen|wiederholen|réessayer|reintentar|volver a intentar(lo)?",
    "int[eé]nta(r|lo) de nuevo|tent(ar|e) novamente|riprova|opnieuw proberen|spróbuj ponownie|ponów|(tekrar|yeniden) dene",
    "försök igen|coba lagi|thử lại|повторить( попытку)?|попробовать снова|重试|重試|再試行|もう一度試す|다시 시도|재시도|إعادة المحاولة",
  ),
  continue: whole(
    "(continue|resume|keep)( (generating|writing|going|(the )?(response|reply|answer)))?|weiter( ?(generieren|schreiben))?",
    "(\\p{L}+ )?fortsetzen|fortfahren|(continuer|poursuivre)( (à générer|la (génération|réponse)))?|doorgaan( met genereren)?",
    "(continuar|seguir)( (generando|gerando|a gerar))?|continua( a generare)?|kontynuuj|devam et|lanjutkan|tiếp tục",
    "продолжить( (генерацию|ответ))?|[继繼][续續](生成|回答)?|(生成を)?続(ける|行)|続きを生成(する)?|계속( 생성)?(하기)?",
  ),
  stopped: whole(
    "(you )?(stopped|interrupted|cancell?ed|aborted)( (thinking|generating|reasoning|by (the )?user|(this|the) (response|reply)))?",
    "(\\S+ )?(response|reply|answer|generation|generating|thinking|reasoning) (was )?(stopped|interrupted|cancell?ed|aborted)",
    "(\\p{L}+ ){0,2}(gestoppt|abgebrochen|angehalten|unterbrochen|(interrompue?|arrêtée?|detenid[oa]|interr[uo]mpid[oa]|interrott[oa]))",
    "(\\p{L}+ )?(остановлен|прерван)[оа]?|.{0,4}已(停止|中断|中止|取消).{0,4}|.{0,6}(停止|中断)(しました|されました)|.{0,8}중[지단](됨|되었습니다)",
  ),
  /** What a site shows while it has no answer yet. */
  waiting: whole(
    "(still )?(thinking|typing|loading|processing|generating|searching|working|reasoning|analy[sz]ing|researching)|please wait",
    "denkt? nach|réflexion( en cours)?|pensando|sto pensando|думаю|(正在)?(思考|生成|搜索)中?|考え中|생각 중",
  ),
  prefer: anyOf(
    "prefer|better|choose|select|pick|bevorzug|besser|wähl|préf[eè]r|choisir|prefier|elegir|更好|选择|選|선택|выбрать",
  ),
};

/** Whether a site's notice says that the account has to wait, as opposed to one reply having failed. */
export const saysLimit = (words: string): boolean => limit.test(words) && !size.test(words);

export const saysFailure = (words: string): boolean => failure.test(words) || limit.test(words);
