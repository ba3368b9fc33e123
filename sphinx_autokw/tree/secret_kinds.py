"""The kinds of secret that can be recognised in a text. The formats follow the rules of gitleaks.

Each is known by its issuer's prefix or by what it is assigned to, and never by looking random.
"""

#: By kind: a token that tells its own issuer. Each has at least 20 characters, all of `TOKEN_CHARACTERS`.
TOKENS = {
    "1Password token": r"ops_eyJ[\w+/]{100,}=*|A3-[A-Z\d]{6}-[A-Z\d-]{29,30}",
    "Adobe secret": r"p8e-[^\W_]{32}",
    "Airtable token": r"pat[^\W_]{14}\.[a-f\d]{64}",
    "Alibaba key": r"LTAI[^\W_]{20}",
    "Anthropic key": r"sk-ant-[a-z]+\d\d-[\w-]{40,}",
    "Artifactory key": r"AKCp[^\W_]{69}|cmVmd[^\W_]{59}",
    "Atlassian token": r"ATATT3[\w=-]{100,}",
    "AWS key": r"A(?:KIA|SIA|BIA|CCA|3T[A-Z\d])[A-Z\d]{16}(?![^\W_])|ABSK[^\W_][\w+/]{108,}=*",
    "Brevo key": r"xkeysib-[a-f\d]{64}-[^\W_]{16}",
    "Clojars token": r"CLOJARS_[a-f\d]{60}",
    "Cloudflare key": r"v1\.0-[a-f\d]{24}-[a-f\d]{146}",
    "Databricks token": r"dapi[a-f\d]{32}",
    "DigitalOcean token": r"do[opr]_v1_[a-f\d]{64}",
    "Docker token": r"dckr_[op]at_[\w-]{27,}",
    "Doppler token": r"dp\.[a-z]{2}\.[^\W_]{40,}",
    "Dynatrace token": r"dt0c01\.[^\W_]{24}\.[^\W_]{64}",
    "Facebook token": r"EAA[MC][^\W_]{100,}(?![+/=])",
    "Fly.io token": r"fo1_[\w-]{43}|fm(?:1[ar]|2)_[\w+/]{100,}=*",
    "GitHub token": r"gh[oprsu]_[^\W_]{36,}|github_pat_\w{60,}",
    "GitLab token": r"gl(?:pat|dt|rt|ft|ptt|cbt|imt|oas|soat|ffct|agent)-[\w-]{20,}(?:\.[a-z\d]{2,9}\b)*",
    "Google key": r"AIza[\w-]{35}|GOCSPX-[\w-]{28}|ya29\.[\w.-]{50,}",
    "Grafana token": r"glc_[^\W_][\w+/]{60,}=*|glsa_[^\W_]{32}_[a-f\d]{8}|eyJrIjoi[^\W_]{70,}=*",
    "Heroku key": r"HRKU-[\w-]{36,}",
    "Hugging Face token": r"hf_[^\W_]{34}\b|api_org_[^\W_]{34}\b",
    "JSON web token": r"eyJ[\w-]{10,}+\.eyJ[\w-]{10,}+\.[\w-]{10,}",
    "Linear key": r"lin_api_[^\W_]{40}",
    "Notion token": r"ntn_\d{11}[^\W_]{35}",
    "npm token": r"npm_[^\W_]{36}\b",
    "OpenAI key": r"sk-[\w-]{20,90}T3BlbkFJ[\w-]{20,}|sk-(?:proj|svcacct|admin)-[\w-]{40,}",
    "OpenShift token": r"sha256~[\w-]{43}",
    "Perplexity key": r"pplx-[^\W_]{48}",
    "PlanetScale token": r"pscale_(?:tkn|pw|oauth)_[\w=.-]{32,}",
    "Postman key": r"PMAK-[a-f\d]{24}-[a-f\d]{34}",
    "Pulumi token": r"pul-[a-f\d]{40}",
    "PyPI token": r"pypi-AgE[\w-]{50,}",
    "RubyGems key": r"rubygems_[a-f\d]{48}",
    "SendGrid key": r"SG\.[\w-]{22}\.[\w-]{43}",
    "Sentry token": r"sntryu_[a-f\d]{64}|sntrys_eyJ[\w+/=]{60,}",
    "Shopify token": r"shp(?:at|ca|pa|ss)_[a-fA-F\d]{32}",
    "Slack token": r"xox[abeoprs]-\d[\w-]{15,}|xapp-\d-[\w-]{20,}",
    "Sourcegraph token": r"sgp_(?:[^\W_]{5,16}_)?[a-f\d]{40}",
    "Square token": r"sq0(?:atp|csp)-[\w-]{22,}",
    "Stripe key": r"sk_(?:live|test|prod)_[^\W_]{16,}|rk_(?:live|test|prod)_[^\W_]{16,}|whsec_[^\W_]{32,}",
    "Twilio key": r"SK[a-f\d]{32}\b",
    "Vault token": r"hv[bs]\.[^\W_][\w-]{89,}",
}
TOKEN_CHARACTERS = rb"[\w.+/=~-]"

_ASSIGNED = r"""\\?["']?\]?[ \t]{0,40}(?:=>|:=|[:=])[ \t]{0,40}\\?["']?"""
_VENDORS = (
    "algolia|asana|azure|bitbucket|cloudflare|codecov|cohere|confluent|contentful|datadog|discord|dropbox"
    "|facebook|fastly|github|gitlab|heroku|hubspot|jfrog|launchdarkly|linkedin|mailchimp|mailgun|mapbox|netlify"
    "|new_?relic|okta|openai|sentry|snyk|sonar|telegram|travis|twilio|twitch|twitter|zendesk"
)
#: A name or a call that stands where a value could has no digit, or does not end as a value does.
_LITERAL = r"(?=[a-z_+/=-]{0,200}\d)(?![a-z\d]+(?:_[a-z\d]+){2,}\b)([\w+/=-]{20,}+)(?![.(\[])"

#: Values that are known by what stands before them. For each kind: words of which one is on the line, and a
#: pattern whose group is the value. They are matched against the text in lower case.
IN_CONTEXT = {
    "password in a URL": (
        ("://",),
        r"""://[^\s:/?#"'<>\\]{0,200}+:(?!\d+[/?#,])([^\s/"'`\\]{1,200})@(?=[\w\[{$%/])""",
    ),
    "password in a connection string": (
        ("password=", "pwd="),
        r"""(?:jdbc:|://|\b(?:server|data source|uid|user id)=)[^"'`]{1,300}?[;?&] ?"""
        r"""(?:password|pwd)=([^\s;&"'`<\\]+)""",
    ),
    "webhook": (
        ("hooks.slack.com/", "/api/webhooks/", "/webhookb2/"),
        r"(?:slack\.com/(?:services|workflows|triggers)|discord(?:app)?\.com/api/webhooks|office\.com/webhookb2)"
        r"/([\w/@-]{40,})",
    ),
    "WireGuard key": (("key",), rf"(?:private|preshared)[_-]?key{_ASSIGNED}([a-z\d+/]{{43}}=)"),
    "AWS secret key": (
        ("secret",),
        rf"(?:secret_?access_?key|aws_?secret(?:_?key)?){_ASSIGNED}([a-z\d+/]{{40}})(?![\w+/(])",
    ),
    "Azure key": (("key=",), r"(?:account|sharedaccess)key=([a-z\d+/]{40,}=*)"),
    "Azure client secret": (("q~",), r"(?<![\w~.-])([\w~.]{3}\dq~[\w~.-]{31,34})(?![\w~.-])"),
    "Terraform token": ((".atlasv1.",), r"\.atlasv1\.([\w=-]{60,})"),
    "Telegram token": ((":aa",), r"\d{8}:(aa[\w-]{33})(?![\w-])"),
    "registry login": (('"auth"',), r'"auth": ?"(?=[a-z]*[\d=])([a-z\d+/]{16,}=*)"'),
    "authorization header": (
        ("authorization",),
        rf"authorization{_ASSIGNED}(?:bearer|basic|token) {_LITERAL}",
    ),
    "service's key": (
        ("key", "token", "secret"),
        rf"(?:{_VENDORS})[\w.-]{{0,20}}(?:key|token|secret){_ASSIGNED}{_LITERAL}",
    ),
}

#: What people write where a secret would stand: a template's field, or a word for it.
PLACEHOLDER = (
    r"""(?i)["']?(?:\$[A-Z_]+|[%$]\d|%\w+%|%[svq]|.*(?:\{.*\}|\$\(|%\(|<.*>|\[.*\]).*|\W*|x+|pw|pwd|null"""
    r"""|(?:(?:my|your|the|db)[_-]?)?(?:pass(?:wd|word)?|secret|token|api[_-]?key)|redacted)["']?"""
)
