from oracy_backend.schools.models import Account, Person, School


def person_of(account: Account) -> Person:
    return Person.objects.select_related("school", "account").get(account=account)


def real_school_exists() -> bool:
    return School.objects.filter(is_sample=False).exists()
