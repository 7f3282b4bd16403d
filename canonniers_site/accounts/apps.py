from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "canonniers_site.accounts"
