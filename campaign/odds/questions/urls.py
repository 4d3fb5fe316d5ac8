app_name = "odds"
urlpatterns = []
